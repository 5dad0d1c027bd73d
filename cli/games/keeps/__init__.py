"""How Keeps is shown and taught."""
