"""Holds the screens that every game shares."""
