"""The game in words: events, descriptions, action arguments and the rulebook."""
