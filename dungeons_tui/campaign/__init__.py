"""A running game and its files: save, journal, undo, seats, hall of fame, settings."""
