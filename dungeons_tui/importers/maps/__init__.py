"""Converts other tools' maps into DmD adventures."""
