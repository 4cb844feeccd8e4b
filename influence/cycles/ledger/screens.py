"""The ledger's screens, the same for every ruleset on it."""

import json
from collections.abc import Iterator, Sequence
from datetime import datetime

from influence.core import config
from influence.cycles.ledger.models import Awaited, JournalEntry, PastTurn
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.ledger.weeks import Proof
from influence.cycles.results import as_fields
from influence.cycles.seam import Conflict, SceneRoll
from influence.cycles.windows.models import PlotNote
from influence.cycles.windows.screens.desk import plot_notes
from influence.cycles.windows.screens.paging import page_of
from influence.cycles.windows.services.cycles import moment
from influence.dice.streams import commitment
from influence.text import times
from influence.text.marks import mention
from influence.text.screens import (
    GAP,
    Block,
    Cell,
    Fields,
    Heading,
    Quote,
    Screen,
    Span,
    Table,
    Text,
    hint,
    reply,
)
from influence.text.words import counted, listed

_LONGEST_IN_A_LIST = 150


def dashboard(
    whose: str, parts: Sequence[tuple[Chosen, Sequence[Block]]], asked: Sequence[Awaited]
) -> Screen:
    blocks = _by_ruleset(parts)
    if asked:
        blocks.append(Heading("Waiting for you"))
    for number, row in enumerate(asked, 1):
        silence = f" At {moment(row.due)} it will be {row.default}." if row.due else ""
        blocks.append(Text(row.question + silence, "warn", label=f"{number}."))
        line = f"+influence/choose {number}={'|'.join(row.options)}"
        blocks.append(Text(mention(line), "hint", indent=3))
    blocks += [
        GAP,
        hint(
            f"{mention('+influence/verbs')} lists what you can do, and "
            f"{mention('+influence/report')} what came of it."
        ),
    ]
    return Screen(blocks, f"{whose}'s influence")


def holdings(title: str, parts: Sequence[tuple[Chosen, Sequence[Block]]]) -> Screen:
    return Screen(_by_ruleset(parts), title)


def scene_roll(rolled: SceneRoll, audience: str) -> Screen:
    return reply(
        Fields([("Pool", rolled.pool), ("Roll", rolled.result)]), hint(f"Shown to {audience}.")
    )


def undone(past: PastTurn, outcome: Sequence[Block] = ()) -> Screen:
    same_dice = "Its dice will serve for the next roll of whoever rolled them." * past.rolled
    return reply(
        Text(f"Undone, of {past.actor.name}'s:", "good"), Quote(past.line), same_dice, *outcome
    )


def past_turns(found: Sequence[PastTurn], older: str) -> Screen:
    rows = [
        (
            f"!{each.tag}",
            times.local_day(each.at, config.zone()),
            each.actor.name,
            _shortened(each.line),
        )
        for each in found
    ]
    blocks: list[Block] = [Text("There is nothing to undo.")]
    if rows:
        blocks = [Table(("Turn", "When", "Who", "What"), rows), GAP]
        blocks += [hint(f"Older: {mention(older)}")] if older else []
        blocks.append(hint(f"To undo one: {mention('+cycle/undo !<turn>')}"))
    return Screen(blocks, "The latest turns")


def conflicts(found: Sequence[Conflict], page: int, again: str) -> Screen:
    shown, more = page_of(found, page, again)
    table = Table(("Who", "Against", "How"), [(c.who, c.against, c.how) for c in shown])
    return Screen([table, *more] if found else [Text("There are none.")], "Conflicts")


def report(title: str, entries: Sequence[JournalEntry], older: str) -> Screen:
    blocks: list[Block] = [hint(f"Older: {mention(older)}")] if older else []
    for entry in entries:
        blocks.append(Heading(f"{times.local_day(entry.at, config.zone())}: {entry.heading}"))
        blocks.append(as_fields(json.loads(entry.rows)))
        if entry.prose:
            blocks.append(Quote(entry.prose))
    return Screen(blocks or [Text("Nothing yet.")], title)


def calendar(ticks: Sequence[Awaited], now: datetime) -> Screen:
    rows: list[tuple[str, Cell]] = [
        (
            f"{tick.ruleset.title()} {tick.key}",
            f"turns at {moment(tick.due)} (in {times.span(tick.due - now)})",
        )
        for tick in ticks
        if tick.due
    ]
    return Screen([Fields(rows)], "Clocks")


def proof(shown: Proof, earlier: str) -> Screen:
    week = shown.week
    rows: list[tuple[str, Cell]] = [("Hash", week.commitment)]
    if shown.is_over:
        rows += [
            ("Seed", week.action_seed),
            ("", _verdict(commitment(week.action_seed) == week.commitment)),
        ]
    blocks: list[Block] = [Fields(rows)]
    for roll, same in shown.rolls:
        rows = [("Receipt", roll.receipt), ("Faces", f"{roll.faces} (d{roll.sides})")]
        blocks += [
            Heading(roll.why),
            Fields(rows + ([] if same is None else [("", _verdict(same))])),
        ]
    waiting = "" if shown.is_over else f"The seed is shown from {moment(week.ends)}. "
    blocks += [GAP, hint(f"{waiting}The week before: {mention(earlier)}")]
    return Screen(blocks, f"Your dice in the week of {times.local_day(week.starts, config.zone())}")


def queue(asked: Sequence[Awaited], page: int) -> Screen:
    shown, more = page_of(asked, page, "+cycle/queue questions")
    rows = [(f"?{row.tag}", row.ruleset, _shortened(row.question)) for row in shown]
    blocks: list[Block] = [Text("No questions are waiting.")]
    if rows:
        blocks = [Table(("Question", "Rules", "What"), rows), *more, GAP]
        blocks.append(
            hint(
                f"{counted(len(asked), 'question')}. To read one: "
                f"{mention(f'+cycle/view ?{shown[0].tag}')}"
            )
        )
    return Screen(blocks, "Questions for storytellers")


def question(row: Awaited, notes: Sequence[PlotNote]) -> Iterator[Block]:
    facts = [("Asked", moment(row.since))]
    if row.options:
        facts.append(("Choices", listed(row.options, "or")))
    yield Quote(row.question)
    yield Fields(facts)
    yield from plot_notes(notes)
    yield hint(mention(f"+cycle/answer ?{row.tag}={'<choice>' if row.options else '<text>'}"))


def answered(
    tag: str, outcome: Sequence[Block], following: Awaited | None, notes: Sequence[PlotNote]
) -> Screen:
    done = [Text(f"Answered ?{tag.removeprefix('?').lower()}.", "good"), *outcome]
    if following is None:
        return reply(*done, hint("No other question is waiting."))
    return reply(*done, GAP, Heading(f"Next: ?{following.tag}"), *question(following, notes))


def _by_ruleset(parts: Sequence[tuple[Chosen, Sequence[Block]]]) -> list[Block]:
    return [block for game, part in parts for block in (Heading(game.ruleset.title), *part)]


def _shortened(text: str) -> str:
    shown = text.partition("\n")[0][:_LONGEST_IN_A_LIST]
    return text if shown == text else f"{shown} ..."


def _verdict(holds: bool) -> Span:
    return Span("It checks out.", "good") if holds else Span("IT DOES NOT MATCH.", "bad")
