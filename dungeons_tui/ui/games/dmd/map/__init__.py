"""Drawing DmD's locations, and aiming at their cells."""
