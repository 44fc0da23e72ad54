"""Where a group can be, a file each. `game.py` holds the machine that joins them."""
