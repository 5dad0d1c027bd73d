"""How Muster is shown."""
