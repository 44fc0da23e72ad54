"""Turns a state, an action and dice into a state and events. It knows no game, file or screen."""
