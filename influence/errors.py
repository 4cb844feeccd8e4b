"""The one error that users are meant to see."""

from collections.abc import Callable, Iterable
from typing import TypeVar

Item = TypeVar("Item")
Read = TypeVar("Read")

# Logs and shells print the exception itself, so it leaves out the codes of text/marks.py.
_MARKS = dict.fromkeys(code for code in range(32) if chr(code) not in "\n\t")


class Refusal(Exception):
    """Something was not done. The message names the cause and the fix.

    `faults` lists separate problems, and `hint` is what to type next. `code` names the cause
    for programs and tests, and stays the same when the message is reworded. The shared codes are
    "forbidden", "not-found", "ambiguous", "limit" and "usage"; "refused" is any other cause.
    """

    code = "refused"

    def __init__(
        self, message: str, faults: Iterable[str] = (), hint: str = "", *, code: str = ""
    ) -> None:
        self.code = code or self.code
        self.message = message
        self.faults = tuple(faults)
        self.hint = hint
        lines = [message, *(f"- {fault}" for fault in self.faults), hint]
        super().__init__("\n".join(filter(None, lines)).translate(_MARKS))


def read_each(read: Callable[[Item], Read], items: Iterable[Item]) -> list[Read]:
    """Reads every item, and if any is refused names the faults of them all."""
    found, refusals = [], []
    for item in items:
        try:
            found.append(read(item))
        except Refusal as refusal:
            refusals.append(refusal)
    if len(refusals) > 1:
        faults = [fault for each in refusals for fault in each.faults or [each.message]]
        raise Refusal("Nothing was changed, because of these:", faults)
    if refusals:
        raise refusals[0]
    return found
