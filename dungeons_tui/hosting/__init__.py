"""Seats several people at one campaign. It knows no screen and no network."""
