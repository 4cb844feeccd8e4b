"""Windows, orders, rulings, reports and the scheduler. Knows no ruleset."""
