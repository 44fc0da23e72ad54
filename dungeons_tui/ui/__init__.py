"""Holds the Textual app, which knows no rule: it draws views and sends actions."""
