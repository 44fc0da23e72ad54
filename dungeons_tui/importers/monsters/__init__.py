"""Other tools' monsters, converted into DmD packs."""
