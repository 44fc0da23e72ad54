"""These modules say what is on a map, what can be seen of it, and how to move across it."""
