"""Each command's options and help. Its work is imported when it runs, and returns any exit code."""
