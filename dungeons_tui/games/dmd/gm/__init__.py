"""What only the GM can do. Each of these is told in the log."""
