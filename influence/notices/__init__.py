"""Messages that wait until their reader is online."""
