"""How Cities is shown and taught."""
