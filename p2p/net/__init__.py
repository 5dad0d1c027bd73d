"""From sockets to an encrypted link, directly, on the LAN or through a relay."""
