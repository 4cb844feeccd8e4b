"""A downtime and influence engine for MUSH games."""
