"""The V20 commands. Importing a module here adds its switches to a command's table."""
