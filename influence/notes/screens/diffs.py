"""What an edit changes, by line and sentence, since MUSH paragraphs are single long lines."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from influence.text.screens import Block, Quote, Text

_BOUNDARY = re.compile(r"(?<=\n)|(?<=[.!?] )")
_MOST_COMPARED = 300  # difflib is cubic at worst; past this, the whole middle counts as changed


def changes(old: str, new: str) -> list[Block]:
    blocks: list[Block] = []
    for removed, added in _differences(_BOUNDARY.split(old), _BOUNDARY.split(new)):
        if removed:
            blocks += [Text("Was:" if added else "Removed:", "bad"), Quote(removed)]
        if added:
            blocks += [Text("Now:" if removed else "Added:", "good"), Quote(added)]
    return blocks or [Text("Only the spacing differs.")]


def _differences(old: list[str], new: list[str]) -> Iterator[tuple[str, str]]:
    before, after = [piece.strip() for piece in old], [piece.strip() for piece in new]
    start = _shared(before, after)
    end = _shared(before[start:][::-1], after[start:][::-1])
    before, after = before[start : len(old) - end], after[start : len(new) - end]
    spans = [(0, len(before), 0, len(after))]
    if max(len(before), len(after)) <= _MOST_COMPARED:
        steps = SequenceMatcher(None, before, after).get_opcodes()
        spans = [step[1:] for step in steps if step[0] != "equal"]
    for old_from, old_to, new_from, new_to in spans:
        removed = "".join(old[start + old_from : start + old_to])
        yield removed.strip(), "".join(new[start + new_from : start + new_to]).strip()


def _shared(one: list[str], other: list[str]) -> int:
    """How many pieces at the start are the same."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))
