"""The manual. It is installed so that `rules` can answer from the same pages."""
