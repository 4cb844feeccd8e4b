"""Downtime influence for MUSH games, as an Evennia plugin."""
