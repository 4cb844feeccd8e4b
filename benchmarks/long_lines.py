"""Types each help example with one part made huge, and lists the lines that cost the most.

Run it with: python -m pytest -s -p tests.conftest benchmarks/long_lines.py [-k <filler>]
"""

import re
import time

import pytest

from influence.core import limits
from influence.core.actor import Role
from influence.notes.models import Note
from influence.text.layout import as_text
from tests.sample import every_switch, stages, undone

MOST_MS = 50
FILLERS = {
    "quotes": "\u201cword\u201d ",
    "ligature": "\ufdfa",
    "list": "a, ",
    "names": "Gina, ",
    "slashes": "a/",
    "name": "Gina ",
    "brackets": "(",
    "labels": "a: b%r",
    "ratings": "Wits 3 ",
}
_PART = re.compile(r"[^=/,:]+")


def lines(example, filler):
    """The example with each of its arguments in turn made as long as a text."""
    head, _, rest = example.partition(" ")
    huge = filler * ((limits.TEXT_LENGTH - 1000) // len(filler))
    for part in list(_PART.finditer(rest))[:4] or [re.match("", "")]:
        yield f"{head} {rest[: part.start()]}{huge}{rest[part.end() :]}"


def cost(person, line):
    with undone():
        start = time.process_time()
        as_text(person.screen(line))
        return 1000 * (time.process_time() - start)


@pytest.mark.parametrize("filler", FILLERS.values(), ids=FILLERS)
def test_long_lines(game, monkeypatch, filler):
    next(stage for stage in stages(game, monkeypatch) if stage == "open")
    diary = Note.objects.get(title="Plan")
    for number in range(100, limits.NOTES_PER_CHARACTER + 80):
        diary.pk, diary.number, diary.title, diary.key = (
            None,
            number,
            f"Day {number}",
            f"day {number}",
        )
        diary.save()
    examples = [
        ("Mack" if switch.role is Role.PLAYER else "Staff", example)
        for example, switch in {e: s for _, s in every_switch() for e in s.help.examples}.items()
    ]
    examples += [("Mack", f"+note/add {kind}/New=x") for kind in ("Allies", "Retainers", "Spies")]
    costs = {}
    for who, example in examples:
        for line in lines(example, filler):
            if (ms := cost(game[who], line)) > MOST_MS:  # the first try may have filled a cache
                ms = cost(game[who], line.replace(filler, filler * 2, 1))
            costs[re.sub(f"(?:{re.escape(filler)}){{50,}}", f"<{filler}...>", line)] = ms
    worst = sorted(costs, key=costs.get, reverse=True)
    for line in worst[: max(10, sum(ms > MOST_MS for ms in costs.values()))]:
        print(f"{costs[line]:6.0f} ms  {line[:90]}")
    print(f"{len(costs):,} lines; {sum(ms > MOST_MS for ms in costs.values())} over {MOST_MS} ms")
