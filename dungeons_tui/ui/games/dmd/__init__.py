"""Holds DmD's screens, for players and for the GM."""
