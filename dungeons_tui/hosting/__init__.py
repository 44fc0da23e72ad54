"""One campaign with several people at it. It knows no screen and no network."""
