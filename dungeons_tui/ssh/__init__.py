"""Serving a hosted table over SSH, with one Textual app for each connection."""
