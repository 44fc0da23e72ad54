"""How Delve looks: its map, its list of choices, the inventory and the bestiary."""
