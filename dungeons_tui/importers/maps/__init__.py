"""Other tools' maps, converted into DmD adventures."""
