"""Holds the rules for carrying, giving, buying and selling items and coins."""
