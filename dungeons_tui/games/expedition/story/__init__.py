"""The story of the trips: where the party goes, what it remembers, and the tale that is told."""
