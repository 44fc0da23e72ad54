"""Plays the games as lines of text with numbered choices, for screen readers, pipes and SSH."""
