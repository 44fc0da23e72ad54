"""The adventure's scenes, what triggers them, and talking."""
