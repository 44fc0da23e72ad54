"""Holds the rules of a fight: its turns, attacks and damage."""
