"""The ready-made game's configuration."""
