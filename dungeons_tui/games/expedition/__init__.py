"""Expedition: a d6 party game of trips from town to a dungeon and back."""
