"""The coach at a table: its suggestion, its forecasts, and heroes handed to the bot."""
