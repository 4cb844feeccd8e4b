"""Screens for the switches that every game has."""

from collections.abc import Sequence

from influence.characters.models import Character
from influence.core import config
from influence.cycles import away
from influence.cycles.said import Said
from influence.text import times
from influence.text.marks import mention
from influence.text.screens import GAP, Block, Heading, Quote, Screen, Text, hint, reply


def said(name: str, entries: Sequence[Said], older: int | None) -> Screen:
    blocks: list[Block] = []
    for each in entries:
        blocks += [Heading(f"#{each.tag}, {dateline(each)}"), Quote(each.text), hint(reach(each))]
    if entries:
        line = f"+cycle/retract {name} #{entries[0].tag}"
        blocks += [GAP, hint(f"To withdraw one: {mention(line)}. To replace it, add =<text>.")]
    if older:
        blocks.append(hint(f"Older: {mention(f'+cycle/retract {name} {older}')}"))
    return Screen(blocks or [Text("There is nothing.")], f"What can be taken back: {name}")


def retracted(old: Said, text: str) -> Screen:
    told = " They have been told." if old.had_read else ""
    return reply(
        Text(f"{'Replaced in' if text else 'Withdrawn from'} {old.where}:", "good"),
        Quote(old.text),
        Text(reach(old) + told, "warn" if old.had_read else "plain"),
    )


def dateline(entry: Said) -> str:
    return f"{entry.where}, {times.local_day(entry.at, config.zone())}" if entry.at else entry.where


def reach(entry: Said) -> str:
    if not entry.is_out:
        return "It had not gone out, so no player has read it."
    if entry.reader_id is None:
        return "It is public, so anyone may have read it."
    if entry.glimpsed and not entry.had_read:
        return "It has not been read, but a notice gave its heading and result."
    return "It has been read." if entry.had_read else "It has not been read."


def absences(people: Sequence[Character]) -> Screen:
    return (
        reply(*(f"{away.remark(who)}." for who in people))
        if people
        else reply("No absence is noted.")
    )


def absence_noted(who: Character) -> Screen:
    meanwhile = (
        "Until the end of that day no reminders are sent, and any standing orders go on. Others "
        "can still strike, but storytellers see this beside the strike. No player is told."
    )
    return reply(f"{away.remark(who)}.", meanwhile if who.away_until else "")
