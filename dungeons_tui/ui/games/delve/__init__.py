"""Holds Delve's screens: its map, its list of choices, the inventory and the bestiary."""
