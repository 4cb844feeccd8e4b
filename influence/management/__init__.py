"""Commands for the `evennia` launcher."""
