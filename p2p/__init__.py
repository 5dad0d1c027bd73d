"""Connections, invites, the match loop and what is stored."""
