"""Draws the map of Delve's rooms, and lets a player point at them."""
