"""Lets people join a table from a link, in a browser. Only a table with links loads it."""
