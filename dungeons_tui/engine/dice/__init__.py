"""Dice: where their faces come from, free expressions such as 2d6+1, and exact odds."""
