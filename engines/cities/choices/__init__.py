"""The questions that Cities asks, and the short ways of typing an answer."""
