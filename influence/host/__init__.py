"""The ties to Evennia: commands, roles, input, output and start-up."""
