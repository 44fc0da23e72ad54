"""Holds a table's server, and what every remote seat needs, however it connects."""
