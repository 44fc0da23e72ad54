"""The screens for settings and key bindings."""
