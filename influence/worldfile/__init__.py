"""Importing and exporting a game as a world file, for any ruleset."""
