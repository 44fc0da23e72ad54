"""Plays events out on the screen, after they have happened and been saved."""
