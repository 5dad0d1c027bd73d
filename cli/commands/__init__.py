"""Each command's options and help. What it does is imported when it runs."""
