"""Characters whom storytellers run, with assets and orders like anyone else."""
