"""These records hold the game's state and content, and say what must be true of them."""
