"""Characters' notes, and their approval."""
