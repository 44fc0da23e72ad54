"""Holds the screens that choose and preview another tool's file before it is imported."""
