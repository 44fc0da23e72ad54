"""Other tools' maps and monsters, turned into DmD adventures and packs."""
