"""Reads what players write: submission forms and asset notes. Pure."""
