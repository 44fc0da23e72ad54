"""Holds the screens for settings and key bindings."""
