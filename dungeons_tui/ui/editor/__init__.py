"""Holds the editor of DmD's maps and adventures."""
