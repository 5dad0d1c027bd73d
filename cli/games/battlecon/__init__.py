"""How BattleCON is shown and taught."""
