"""Holds a campaign's files: the save, the journal, their lock and identity, and recovery."""
