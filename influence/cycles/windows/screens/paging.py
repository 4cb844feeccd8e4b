"""Long lists, a page at a time."""

from collections.abc import Sequence
from typing import TypeVar

from influence.errors import Refusal
from influence.text.marks import mention
from influence.text.screens import Text, hint

T = TypeVar("T")

PAGE = 30


def page_of(everything: Sequence[T], page: int, command: str) -> tuple[Sequence[T], list[Text]]:
    """Returns the page's rows, and a line that points to the next page if there is one."""
    pages = max(1, -(-len(everything) // PAGE))
    if not 1 <= page <= pages:
        raise Refusal(f"There is no page {page}. The last is {pages}.")
    following = mention(f"{command} {page + 1}")
    more = [hint(f"Page {page} of {pages}. Next: {following}")] if page < pages else []
    return everything[(page - 1) * PAGE : page * PAGE], more
