"""The station's SQLite database."""
