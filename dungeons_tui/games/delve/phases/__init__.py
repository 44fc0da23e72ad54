"""Holds the phases, a file each. `game.py` holds the machine that joins them."""
