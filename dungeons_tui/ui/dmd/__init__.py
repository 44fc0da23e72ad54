"""The screens of DmD."""
