"""Lists for a terminal."""

import textwrap
from collections.abc import Sequence


def listing(title: str, items: Sequence[str]) -> str:
    """Returns a titled list, or "" if there are no items."""
    lines = (textwrap.fill(each, 78, initial_indent="- ", subsequent_indent="  ") for each in items)
    return "\n".join([title, *lines]) if items else ""
