"""Runs the rulesets that are written on the seam: stores their turns, and keeps their time."""
