"""The commands that look at the network or serve it: doctor, games, relay and arbiter."""
