"""The station's commands that only Muster has."""
