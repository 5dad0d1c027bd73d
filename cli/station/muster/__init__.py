"""The deck manager for Muster. Every rule that it shows comes from engines/muster."""
