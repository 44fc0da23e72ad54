"""Holds the campaign notebook's screen, and the dialogs that write in it."""
