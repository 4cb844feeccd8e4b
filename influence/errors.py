"""The one error that users are meant to see."""

from collections.abc import Iterable


class Refusal(Exception):
    """Something was not done. The message names the cause and the fix.

    `faults` lists separate problems, and `hint` is what to type next.
    """

    def __init__(self, message: str, faults: Iterable[str] = (), hint: str = "") -> None:
        self.message = message
        self.faults = tuple(faults)
        self.hint = hint
        lines = [message, *(f"- {fault}" for fault in self.faults), hint]
        super().__init__("\n".join(filter(None, lines)))
