"""Prints how each form in a file is read: python -m tools.read_forms world.yaml forms.txt.

With --answers, it marks them instead. docs/forms.md describes both files.
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from influence.choice import read_world
from influence.errors import Refusal
from influence.rulesets.v20.reading.forms import actions, parser, reader, recognising
from influence.rulesets.v20.reading.forms.roster import Roster
from influence.rulesets.v20.reading.forms.windows import Dates
from influence.rulesets.v20.reading.prose.measuring import directory_of
from influence.rulesets.v20.rules import pools, spelling, wording
from influence.rulesets.v20.rules.world import Order, Target, World
from influence.rulesets.v20.rules.worldfile.contents import WorldFile
from influence.text.escapes import expand, printable

WINDOW = (date(2027, 3, 1), date(2027, 3, 21))
_NOTHING = "-"


class Sent(NamedTuple):
    sender: str
    title: str
    text: str


class Answer(NamedTuple):
    """One order, as a line of an answers file."""

    asset: str
    action: str
    target: str
    place: str
    influence: str

    def __str__(self) -> str:
        return " | ".join(self)


class Mark(NamedTuple):
    is_a_form: bool
    missed: list[Answer]
    added: list[Answer]
    is_flagged: bool  # the reply asks about, or warns of, something that was misread
    is_refused: bool = False  # every order is read as meant, but the rules refuse one

    @property
    def is_right(self) -> bool:
        return self.is_a_form and not self.missed and not self.added


def setting(file: WorldFile, owner: str, window: Dates = WINDOW) -> reader.Setting:
    """A player with no orders yet, who knows the public names and their own dossier."""
    assets = file.document.characters[owner].assets
    notes = {f"{owner}/{name}": entry.note for name, entry in assets.items()}
    return reader.Setting(file.world, directory_of(file.world, owner), owner, window, notes=notes)


def forms_in(path: Path) -> list[Sent]:
    parts = re.split(r"(?m)^==== ([^|\n]+)\|(.*)\n", path.read_text("utf-8"))[1:]
    return [
        Sent(name.strip(), title.strip(), expand(text).strip("\n"))
        for name, title, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]


def answers_in(path: Path) -> list[list[Answer]]:
    def answer(line: str) -> Answer:
        cells = [cell.strip() for cell in line.split("|")]
        if len(cells) != len(Answer._fields):
            raise Refusal(f"{line}: an answer is {' | '.join(Answer._fields)}.")
        asset, action, target, place, influence = cells
        return Answer(asset, spelling.action(action), _unowned(target), place, influence)

    parts = re.split(r"(?m)^====.*\n", path.read_text("utf-8"))[1:]
    return [[answer(line) for line in part.split("\n") if line.strip()] for part in parts]


def account(sender: reader.Setting, sent: Sent) -> Iterator[str]:
    try:
        form = parser.parse(sent.text, sender.roster)
        reading = reader.read_form(form, sender)
    except Refusal as refusal:
        yield f"REFUSED {refusal.message}"
        return
    yield f"taken as: {recognising.judge(form, sent.title, sender.roster)}"
    for order in reading.orders:
        asset = reading.world.assets[order.asset].name
        pool = pools.order_hand(reading.world, order)
        yield f"{order.number}. {wording.phrased(order, asset)}: {pool}"
        yield from (f"   ? {each}" for each in wording.choices(order, asset))
    yield from (f"{each.number}. FAULT {' '.join(each.faults)}" for each in reading.held)
    yield from (f"hires {each.name}, {each.kind} {each.level}" for each in reading.hires)
    yield from [f"brokers {reading.brokering}"] * bool(reading.brokering)
    yield from (f"FAULT {each}" for each in reading.faults)
    yield from (f"advice: {each}" for each in reading.advice)
    yield from (f"remark: {each}" for each in reading.remarks)


def mark(sender: reader.Setting, sent: Sent, meant: Sequence[Answer]) -> Mark:
    """Marks the form as +request would take it. A question counts as its first choice."""
    roster = sender.roster
    try:
        form = parser.parse(sent.text, roster)
        reading = reader.read_form(form, sender)
    except Refusal:
        return Mark(False, list(meant), [], is_flagged=True)
    read = {order: _as_answer(order, reading.world) for order in reading.orders}
    faulty = [Answer(held.asset or "?", "faulty", "", "", "") for held in reading.held]
    found, wanted = Counter([*read.values(), *faulty]), Counter(meant)
    is_a_form = (
        recognising.sounds_like_orders(sent.title, sent.text)
        and recognising.may_give_orders(sent.text, lambda: roster)
        and recognising.judge(form, sent.title, roster) == "form"
    )
    asks = any(not order.action and answer not in wanted for order, answer in read.items())
    is_flagged = asks or not is_a_form or bool(faulty or reading.advice)
    unchecked = Counter(_unchecked(reading, roster))
    is_refused = is_a_form and found != wanted == unchecked
    return Mark(is_a_form, list(wanted - found), list(found - wanted), is_flagged, is_refused)


def _unchecked(reading: reader.Reading, roster: Roster) -> Iterator[Answer]:
    """Yields each action as it was read, before the rules had their say."""
    legal = {order.number: order for order in reading.orders if order.action or order.choices}
    for number, said in reading.form.actions.items():
        if order := legal.get(number) or actions.read(said, roster).order:
            yield _as_answer(order, reading.world)


def _as_answer(order: Order, world: World) -> Answer:
    order = order.choices[0].applied_to(order) if order.choices else order
    target, place = (_name(aim, world) for aim in (order.target, order.at))
    asset = world.assets[order.asset].name
    return Answer(asset, order.action or "unread", _unowned(target), place, str(order.influence))


def _name(aim: Target | None, world: World) -> str:
    """An answers file has only the world's names, so an area or words kept as typed are none."""
    if aim and aim.kind not in ("unplaced", "area"):
        return wording.true_name(aim, world)
    return aim.label if aim and aim.label.endswith("/Resources") else _NOTHING


def _unowned(name: str) -> str:
    """An asset may be written with its owner or without: Gina/Shade, or Shade."""
    return name if name.endswith("/Resources") else name.rpartition("/")[2]


def _marking(
    file: WorldFile, window: Dates, forms: Sequence[Sent], answers: Sequence[Sequence[Answer]]
) -> Iterator[str]:
    if len(forms) != len(answers):
        raise Refusal(f"There are {len(forms)} forms, and answers for {len(answers)}.")
    marks = []
    for number, (sent, meant) in enumerate(zip(forms, answers, strict=True), 1):
        sender = setting(file, sent.sender, window)
        marks.append(result := mark(sender, sent, meant))
        if not (result.is_right or result.is_refused):
            yield f"==== {number} {sent.sender} | {sent.title}\n{sent.text}"
            yield from (f"  {line}" for line in account(sender, sent))
            yield from (f"  MEANT {each}" for each in result.missed)
            yield from (f"  READ  {each}" for each in result.added)
    orders, missed = sum(map(len, answers)), sum(len(each.missed) for each in marks)
    silent = sum(not each.is_right and not each.is_flagged for each in marks)
    refused = sum(each.is_refused for each in marks)
    yield f"\nForms exactly right: {sum(each.is_right for each in marks)} of {len(marks)}"
    yield f"Forms read as meant, with an order that the rules refuse: {refused}"
    yield f"Forms wrong with no question or warning: {silent}"
    yield f"Orders exactly right: {orders - missed} of {orders}"


def _accounts(file: WorldFile, window: Dates, forms: Sequence[Sent]) -> Iterator[str]:
    for sent in forms:
        yield f"\n==== {sent.sender} | {sent.title}"
        yield from account(setting(file, sent.sender, window), sent)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("world", type=Path)
    options.add_argument("forms", type=Path)
    options.add_argument("--answers", type=Path, help="the orders that each form means")
    options.add_argument("--window", nargs=2, type=date.fromisoformat, default=WINDOW)
    given = options.parse_args()
    window, forms = (given.window[0], given.window[1]), forms_in(given.forms)
    try:
        file = read_world(given.world)
        if not isinstance(file, WorldFile):
            raise Refusal("Only a V20 world takes forms.")
        lines = (
            _marking(file, window, forms, answers_in(given.answers))
            if given.answers
            else _accounts(file, window, forms)
        )
        print(printable("\n".join(lines)))
    except Refusal as refusal:
        sys.exit(printable(refusal.message))


if __name__ == "__main__":
    main()
