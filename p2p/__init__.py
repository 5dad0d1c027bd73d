"""Peer to peer: connections, the live match, and what is stored of it."""
