"""The ways into a match: hosting, joining, resuming and practising."""
