"""State + action + dice -> state + events. Knows no game, file or screen."""
