"""Cycles, orders and reports as screens."""
