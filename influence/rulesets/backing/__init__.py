"""Requisitions from an organisation in which a character has Backing, for Exalted."""
