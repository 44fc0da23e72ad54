"""These modules put the game into words: events, descriptions, arguments and the rulebook."""
