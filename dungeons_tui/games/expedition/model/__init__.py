"""Holds the records of the game's state and content, and what must be true of them."""
