"""The questions that Keeps asks, and the short ways of typing an answer."""
