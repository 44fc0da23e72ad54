"""Holds the Textual app. It holds no rule: it draws views and sends actions."""
