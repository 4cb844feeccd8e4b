"""How many times a slow test repeats itself."""

import os


def sampled(cases):
    """The first case alone, or all of them in a thorough run."""
    return list(cases)[: None if os.environ.get("HYPOTHESIS_PROFILE") == "thorough" else 1]
