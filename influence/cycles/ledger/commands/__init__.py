"""The switches that the ledger's rulesets add to a game."""
