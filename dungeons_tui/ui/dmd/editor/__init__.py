"""The map and adventure editor."""
