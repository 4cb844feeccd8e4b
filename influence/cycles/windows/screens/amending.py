"""What an amendment changes, for the staff who make it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from influence.core import config
from influence.cycles.windows.models import Amendment
from influence.cycles.windows.ruleset import ruleset
from influence.cycles.windows.screens.desk import verdict
from influence.cycles.windows.services.amending import Difference
from influence.cycles.windows.services.items import Item
from influence.cycles.windows.services.reissuing import Reissue
from influence.text import times
from influence.text.marks import mention
from influence.text.screens import GAP, Block, Fields, Heading, Screen, Span, Table, Text, hint

_EFFECTS = {"undone": "Undone", "new": "New", "left": "Left alone"}
_FATES = {
    "stands": "stands",
    "lapses": "lapses",
    "revived": "counts again",
    "recounted": "is recounted",
}


def preview(difference: Difference, *, moved_on: bool = False) -> Screen:
    opening = "The game has moved on since you looked. " if moved_on else ""
    blocks = [Text(f"{opening}Nothing has changed yet.", "warn"), *changes(difference), GAP]
    confirm, cancel = mention("+cycle/amend confirm"), mention("+cycle/amend cancel")
    blocks.append(hint(f"To apply all of this: {confirm}. To drop it: {cancel}"))
    return Screen(blocks, f"Amending {difference.item.full_address}")


def done(difference: Difference) -> Screen:
    cycle = difference.cycle
    told = "Everyone whose report changed has been told, and the log keeps the old version."
    blocks = [Text(f"Cycle {cycle.number} is amended. {told}", "good"), *changes(difference)]
    if any(new.result__owed for _, new in difference.results):
        blocks += [GAP, hint(f"An answer is now to follow: {mention('+cycle/queue')}")]
    return Screen(blocks, f"Amended {difference.item.full_address}")


def held(items: Sequence[Item]) -> Screen:
    if not items:
        return Screen([Text("No order is held for a scene.")], "Scenes to play")
    table = Table(("Order", "What"), [(item.address, item.desk_summary) for item in items])
    how = mention(f"+cycle/settle {items[0].address}=succeeds 2: <what they read>")
    return Screen([table, GAP, hint(f"After the scene: {how}")], "Scenes to play")


def settled(difference: Difference) -> Screen:
    told = "Its requests are closed, and everyone whose report changed has been told."
    blocks = [Text(f"{difference.item.address} is settled. {told}", "good"), *changes(difference)]
    return Screen(blocks, "A scene is settled")


def changes(difference: Difference) -> Iterator[Block]:
    yield Fields([("Order", difference.item.desk_summary), ("Ruling", difference.ruling)])
    yield Heading("Results")
    rows = [(new.address, verdict(old), verdict(new)) for old, new in difference.results]
    yield Table(("Order", "Was", "Now"), rows)
    if difference.partial:
        yield Text("You also play, so this leaves out harm, reports and later orders.", "warn")
        return
    yield Heading("Harm and dossiers")
    effects = [(_EFFECTS[each.fate], ruleset().phrase(each.effect)) for each in difference.effects]
    yield Fields(effects) if effects else Text("Nothing changes.")
    if not difference.reports:
        yield from (Heading("Reports"), Text("None changes."))
    for each in difference.reports:
        yield from _report(each)
    if difference.later:
        yield Heading("Later orders that depended on it")
        table = [(i.address, i.desk_summary, _FATES[fate]) for i, fate in difference.later]
        yield Table(("Order", "What", "It"), table)
        if any(fate == "stands" for _, fate in difference.later):
            yield hint("A later published cycle is not rolled again. Amend its orders one by one.")


def history(amendments: Sequence[tuple[Amendment, Item]]) -> Iterator[Block]:
    for each, item in amendments:
        assert each.applied_at is not None
        day = times.local_day(each.applied_at, config.zone())
        yield Text(f"Amended on {day} by {each.author.name}: {item.address}={each.ruling}", "warn")


def _report(reissue: Reissue) -> Iterator[Block]:
    read = "already read" if reissue.had_read else "not read yet"
    yield Heading(f"{reissue.name}'s report ({read})")
    lines = [(line, "Was") for line in reissue.removed] + [(line, "Now") for line in reissue.added]
    lines.sort(key=lambda pair: pair[0].heading)
    for heading, group in groupby(lines, key=lambda pair: pair[0].heading):
        yield Text(heading, "label")
        rows = [
            (when, Span(f"{line.label}: {line.text}", "bad" if when == "Was" else "good"))
            for line, when in group
        ]
        yield Fields(rows, indent=2)
