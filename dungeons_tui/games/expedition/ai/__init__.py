"""Holds the bots and the coach, and what the balance lab measures of their games."""
