"""Holds the readers of bestiaries, one for each format. Each yields stat blocks."""
