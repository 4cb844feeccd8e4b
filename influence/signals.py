"""Django signals for a game's own code. The sender is always "influence".

All but `about_to_publish` are sent after the commit. A receiver's error is logged, and undoes
nothing.
"""

from functools import partial
from typing import Any

from django.dispatch import Signal

from influence.core.commits import afterwards

SENDER = "influence"

submitted = Signal()  # cycle, character_id
resolved = Signal()  # cycle
about_to_publish = Signal()  # cycle; before anything of it has changed
published = Signal()  # cycle
amended = Signal()  # cycle; after staff have corrected a published one
harmed = Signal()  # asset, destroyed, until
noticed = Signal()  # character_id, kind, text, role; once for each notice


def announce(signal: Signal, **details: Any) -> None:
    afterwards(partial(signal.send_robust, SENDER, **details))
