"""V20's world files and rosters, read into a world and its orders, with every fault named."""
