"""Makes the story of the trips: where the party goes, what it remembers, and what is told."""
