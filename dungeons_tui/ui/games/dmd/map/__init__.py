"""Draws DmD's locations, and aims at their cells."""
