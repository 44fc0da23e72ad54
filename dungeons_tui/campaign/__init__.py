"""Runs a campaign: its actions, undo, packs and adventures, and the hall of fame."""
