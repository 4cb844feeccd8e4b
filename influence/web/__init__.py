"""The web portal: another way in to the same services."""
