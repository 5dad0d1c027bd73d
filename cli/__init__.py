"""The commands, the shell and the boards."""
