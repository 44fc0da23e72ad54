"""Joining a table from a link, in a browser. Only a table with links loads this package."""
