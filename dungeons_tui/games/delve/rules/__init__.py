"""Holds the rules that hold in several phases, such as rolls, stats and magic."""
