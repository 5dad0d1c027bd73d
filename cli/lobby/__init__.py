"""The menu that `facedown` shows when it is given no command."""
