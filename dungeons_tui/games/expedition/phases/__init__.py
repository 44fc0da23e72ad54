"""Holds the states of an expedition, a file each. `game.py` holds the machine that joins them."""
