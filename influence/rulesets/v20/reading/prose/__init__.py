"""What the words of one action ask for. docs/reading.md describes the method."""
