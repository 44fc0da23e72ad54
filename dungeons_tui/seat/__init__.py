"""Holds one person's session at one campaign, which is local, hosted or a replay."""
