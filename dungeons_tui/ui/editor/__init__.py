"""The editor of DmD's maps and adventures."""
