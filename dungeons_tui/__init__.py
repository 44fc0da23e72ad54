"""Dungeons runs light fantasy tabletop games in a terminal."""
