"""Converts other tools' monsters into DmD packs."""
