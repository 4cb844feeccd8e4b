"""Overt and covert pools of Influence tokens, from the Purgatory role-playing game."""
