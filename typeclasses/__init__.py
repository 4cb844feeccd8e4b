"""The ready-made game's typeclasses."""
