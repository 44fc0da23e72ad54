"""Tells a campaign's past: its timeline, and the chronicle that is exported from it."""
