"""Delve: a crawl through a grid of rooms, down from the Surface and back with the relic."""
