"""Assets, orders, sheets and places as screens."""
