"""Several adventures in one campaign: their versions, going between them, and merging changes."""
