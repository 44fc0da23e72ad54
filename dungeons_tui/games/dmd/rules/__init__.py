"""These rules hold in several phases: rolls, stats, magic, rest and secrets."""
