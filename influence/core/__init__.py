"""What every feature builds on: actors, the clock, limits, house rules, switches and commits."""
