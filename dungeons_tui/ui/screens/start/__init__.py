"""Holds the screens that come before play: the title, loading, and making a party."""
