"""Holds the rules of the map: what is on it, what can be seen of it, and how to cross it."""
