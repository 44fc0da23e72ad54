"""Tools for working on Dungeons. They are not part of the wheel."""
