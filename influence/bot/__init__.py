"""The companion bot: our commands on a TinyMUX, PennMUSH or RhostMUSH game."""
