"""The rules of a fight: its turns, attacks and damage."""
