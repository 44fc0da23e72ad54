"""Holds the screens that look back at a campaign: its replay and its chronicle."""
