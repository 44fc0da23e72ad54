"""These are the rules of a battle: its turns, attacks and damage."""
