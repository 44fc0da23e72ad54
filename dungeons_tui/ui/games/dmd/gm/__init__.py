"""Holds the GM's screen, with its choices and dialogs."""
