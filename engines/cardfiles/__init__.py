"""A card set as its owner writes it, in a sheet or in TOML, turned into the data of a set."""
