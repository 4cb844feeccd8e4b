"""Django signals for a game's own code. The sender is always "influence".

All but `about_to_publish` are sent after the commit. A receiver's error is logged, and undoes
nothing.
"""

from functools import partial
from typing import Any

from django.dispatch import Signal

from influence.commits import afterwards

SENDER = "influence"

submitted = Signal()  # cycle, character_id
resolved = Signal()  # cycle
about_to_publish = Signal()  # cycle; before anything of it has changed
published = Signal()  # cycle
harmed = Signal()  # asset, destroyed, until


def announce(signal: Signal, **details: Any) -> None:
    afterwards(partial(signal.send_robust, SENDER, **details))
