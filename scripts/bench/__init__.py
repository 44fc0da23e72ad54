"""Measure the real program from outside, beside an empty Textual app. Linux only."""
