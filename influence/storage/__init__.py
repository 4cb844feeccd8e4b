"""Backups of a whole database, on SQLite and PostgreSQL."""
