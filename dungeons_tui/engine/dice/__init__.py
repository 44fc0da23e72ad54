"""Provides dice: their faces, free expressions such as 2d6+1, and exact odds."""
