"""Requests from players to staff."""
