"""The engine for orders that are given in a window and resolved together."""
