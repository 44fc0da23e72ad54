"""A campaign's files: the save, the journal, their lock, and recovery after a crash."""
