"""Reads what is written in files: game data, strict TOML, translations."""
