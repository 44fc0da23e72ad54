"""Holds the editor's forms, each for the fields of one kind of record."""
