"""The map: what is on it, what can be seen of it, and how to move across it."""
