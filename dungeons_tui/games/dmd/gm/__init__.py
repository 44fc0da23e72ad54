"""Only the GM can take these actions."""
