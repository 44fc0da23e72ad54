"""Holds the play screen that every game builds on, and the screens that open from it."""
