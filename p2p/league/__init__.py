"""A league: its organiser, its players and watchers, and the files that each of them keeps."""
