"""Holds games that show how to add one. They are not in the wheel."""
