"""Holds the parts that screens are built from: panes, menus, dialogs, keys and the theme."""
