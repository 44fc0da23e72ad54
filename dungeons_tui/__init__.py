"""Dungeons: light fantasy tabletop games in a terminal."""
