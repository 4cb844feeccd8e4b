"""One dice engine for every ruleset. Pure: no framework, clock or global randomness."""
