"""These modules make and check adventures, maps and packs."""
