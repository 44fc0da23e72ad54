"""Holds Expedition's screens: its pictures, its list of choices and its forms."""
