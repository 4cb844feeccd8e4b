"""Showing a roll that a player made by hand, and the log of those. It knows no ruleset."""
