"""Holds what a pack may add to the game, and the checks on it."""
