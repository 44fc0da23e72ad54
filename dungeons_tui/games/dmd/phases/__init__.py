"""Free play, battle and the endings, and the actions that each offers."""
