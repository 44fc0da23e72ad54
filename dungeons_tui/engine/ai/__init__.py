"""Holds what every game's bots, coach and forecasts are built on."""
