"""The map of Delve's rooms, and pointing at them."""
