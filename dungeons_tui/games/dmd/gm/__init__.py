"""The actions that only the GM can take."""
