"""The `influence` shell command."""
