"""The smart bot, which is also the coach."""
