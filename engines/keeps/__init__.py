"""Keeps: three lanes, six colours of mana, and two fortresses to take."""
