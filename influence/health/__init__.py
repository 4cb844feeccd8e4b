"""Whether the game is keeping up: its heartbeat, its clock and its backups."""
