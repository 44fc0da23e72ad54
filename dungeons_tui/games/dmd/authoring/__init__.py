"""Making and checking adventures, maps and packs."""
