"""The switches that a windowed ruleset adds to +influence and +cycle."""
