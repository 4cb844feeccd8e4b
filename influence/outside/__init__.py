"""Messages to people who are not logged in: shared channels, and each player's email."""
