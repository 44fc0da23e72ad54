"""Holds the rule sets, a folder each. `registry.py` lists and loads them."""
