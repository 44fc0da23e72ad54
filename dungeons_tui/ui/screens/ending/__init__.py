"""Holds the screen that tells the story of a finished run."""
