"""Holds events: the rooms that put a choice to the party."""
