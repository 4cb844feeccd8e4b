"""An influence system for Vampire: The Masquerade, 20th Anniversary Edition."""
