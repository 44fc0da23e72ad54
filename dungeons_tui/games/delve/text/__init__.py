"""Puts the game into words: events, descriptions, action arguments and the rulebook."""
