"""What Soldiers, Keeps and Cities have in common: cards with abilities, hands and targets."""
