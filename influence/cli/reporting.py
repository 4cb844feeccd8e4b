"""Lists for a terminal."""

import textwrap
from collections.abc import Sequence

from influence.text.layout import as_text


def listing(title: str, items: Sequence[str]) -> str:
    """Returns a titled list, or "" if there are no items."""
    lines = (textwrap.fill(each, 78, initial_indent="- ", subsequent_indent="  ") for each in items)
    return "\n".join([title, *lines]) if items else ""


def what_is_left() -> str:
    """The steps before a new game's first window, or nothing. Django must be set up."""
    from influence import catalog
    from influence.cycles import engines

    steps = engines.setting_up()
    return f"\n{as_text(catalog.naming().spell(steps))}" if steps else ""
