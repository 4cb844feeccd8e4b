"""The ready-made game's command sets."""
