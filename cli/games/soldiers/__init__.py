"""How Soldiers is shown and taught."""
