"""Turns other tools' maps and monsters into DmD adventures and packs."""
