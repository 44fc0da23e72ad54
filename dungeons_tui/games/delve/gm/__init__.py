"""Holds the actions that only the GM can take."""
