"""These modules play the adventure's scenes, and let heroes talk, examine and try things."""
