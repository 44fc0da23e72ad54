"""Holds what is kept for one person across campaigns: settings and hints."""
