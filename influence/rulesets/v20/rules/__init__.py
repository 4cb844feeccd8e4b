"""The V20 rules. Pure: no framework, clock or global randomness."""
