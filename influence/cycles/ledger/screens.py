"""The ledger's screens, the same for every ruleset on it."""

import json
from collections.abc import Iterator, Sequence
from datetime import datetime

from influence import config
from influence.cycles.ledger.models import Awaited, DiceWeek, JournalEntry
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.ledger.weeks import Proof
from influence.cycles.results import as_fields
from influence.cycles.screens.paging import page_of
from influence.cycles.seam.ruleset import Verb
from influence.cycles.services.cycles import moment
from influence.dice.streams import commitment
from influence.text import times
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
    blocks = [block for game, part in parts for block in (Heading(game.ruleset.title), *part)]
    if asked:
        blocks.append(Heading("Waiting for you"))
    for number, row in enumerate(asked, 1):
        silence = f" At {moment(row.due)} it will be {row.default}." if row.due else ""
        blocks.append(Text(row.question + silence, "warn", label=f"{number}."))
        blocks.append(Text(f"+influence/choose {number}={'|'.join(row.options)}", "hint", indent=3))
    blocks += [
        GAP,
        hint("+influence/verbs lists what you can do, and +influence/report what came of it."),
    ]
    return Screen(blocks, f"{whose}'s influence")


def verbs(offered: Sequence[tuple[Chosen, Verb]]) -> Screen:
    blocks: list[Block] = []
    for game in dict.fromkeys(game.key for game, _ in offered):
        own = [(each, verb) for each, verb in offered if each.key == game]
        blocks.append(Heading(own[0][0].ruleset.title))
        blocks += [block for _, verb in own for block in verb.help.in_brief()]
    blocks += [
        GAP,
        hint("+influence/verbs <verb> explains one. +influence/odds <order> tries one out."),
    ]
    return Screen(blocks, "What you can do")


def report(title: str, entries: Sequence[JournalEntry], older: str) -> Screen:
    blocks: list[Block] = [hint(f"Older: {older}")] if older else []
    for entry in entries:
        blocks.append(Heading(f"{times.local_day(entry.at, config.zone())}: {entry.heading}"))
        blocks.append(as_fields(json.loads(entry.rows)))
        if entry.prose:
            blocks.append(Quote(entry.prose))
    return Screen(blocks or [Text("Nothing yet.")], title)


def calendar(ticks: Sequence[Awaited], week: DiceWeek, now: datetime) -> Screen:
    rows: list[tuple[str, Cell]] = [
        (
            f"{tick.ruleset.title()} {tick.key}",
            f"turns at {moment(tick.due)} (in {times.span(tick.due - now)})",
        )
        for tick in ticks
        if tick.due
    ]
    return Screen(
        [Fields(rows), Text("This week's dice hash:", "label"), Text(week.commitment)], "Clocks"
    )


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
    blocks += [GAP, hint(f"{waiting}The week before: {earlier}")]
    return Screen(blocks, f"Your dice in the week of {times.local_day(week.starts, config.zone())}")


def queue(asked: Sequence[Awaited], page: int) -> Screen:
    shown, more = page_of(asked, page, "+cycle/queue questions")
    rows = [(f"?{row.tag}", row.ruleset, _shortened(row.question)) for row in shown]
    blocks: list[Block] = [Text("No questions are waiting.")]
    if rows:
        blocks = [Table(("Question", "Rules", "What"), rows), *more, GAP]
        blocks.append(
            hint(f"{counted(len(asked), 'question')}. To read one: +cycle/view ?{shown[0].tag}")
        )
    return Screen(blocks, "Questions for storytellers")


def question(row: Awaited) -> Iterator[Block]:
    facts = [("Asked", moment(row.since))]
    if row.options:
        facts.append(("Choices", listed(row.options, "or")))
    yield Quote(row.question)
    yield Fields(facts)
    yield hint(f"+cycle/answer ?{row.tag}={'<choice>' if row.options else '<text>'}")


def answered(tag: str, outcome: Sequence[Block], following: Awaited | None) -> Screen:
    done = [Text(f"Answered ?{tag.removeprefix('?').lower()}.", "good"), *outcome]
    if following is None:
        return reply(*done, hint("No other question is waiting."))
    return reply(*done, GAP, Heading(f"Next: ?{following.tag}"), *question(following))


def _shortened(text: str) -> str:
    shown = text.partition("\n")[0][:_LONGEST_IN_A_LIST]
    return text if shown == text else f"{shown} ..."


def _verdict(holds: bool) -> Span:
    return Span("It checks out.", "good") if holds else Span("IT DOES NOT MATCH.", "bad")
