"""Asks the relay what the game has, for the doctor and for set-up."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from influence.bot import sheets, wire
from influence.bot.link import Questions
from influence.bot.options import Options, Reader

READY: tuple[Reader, ...] = ("none", "thenomain", "attributes")
_MOST_SAMPLED = 60

M = TypeVar("M")


@dataclass
class Player:
    profile: wire.Profile
    sheet: wire.Sheet
    notebook: wire.Notebook | None
    notes: list[wire.Note] = field(default_factory=list)

    @property
    def ratings(self) -> int:
        return sum(map(bool, self.sheet.ratings))

    @property
    def note_count(self) -> int:
        return self.notebook.count if self.notebook else 0


@dataclass(frozen=True)
class Game:
    """`players` is a sample: those online, then the newest."""

    hello: wire.Hello
    survey: wire.Survey
    players: Sequence[Player]
    notes: Reader = "none"
    sheets: Reader = "none"


def as_it_runs(hello: wire.Hello) -> Questions[Game]:
    """Changes nothing, so it reads as the bot last told the relay to."""
    dbrefs = yield from _sample(hello)
    players = yield from _look(dbrefs)
    return Game(hello, _of(wire.Survey, (yield [wire.SURVEY], wire.Survey))[0], players)


def trying_readers(options: Options, hello: wire.Hello) -> Questions[Game]:
    """Picks the ready readers that find most. The first player is the best one to show."""

    def use(notes: str, sheet: str) -> str:
        return wire.use(notes, sheet, options.longest_silence, sheets.traits())

    dbrefs = yield from _sample(hello)
    notes_found: dict[Reader, int] = {}
    ratings_found: dict[Reader, int] = {}
    for reader in READY:  # GAME.* comes before any of them, and so ties with "none"
        players = yield from _look(dbrefs, use(reader, reader))
        notes_found[reader] = sum(each.note_count for each in players)
        ratings_found[reader] = sum(each.ratings for each in players)
    notes = max(notes_found, key=notes_found.__getitem__)
    sheet = max(ratings_found, key=ratings_found.__getitem__)
    players = yield from _look(dbrefs, use(notes, sheet))
    players.sort(key=lambda each: (bool(each.ratings), each.note_count), reverse=True)
    for shown in players[:1]:
        for start in range(0, shown.note_count, wire.NOTES_AT_ONCE):
            heard = yield [wire.notes(shown.profile.objid, start)], wire.Noted
            shown.notes += _of(wire.Note, heard)
    survey = _of(wire.Survey, (yield [wire.SURVEY], wire.Survey))[0]
    return Game(hello, survey, players, notes, sheet)


def _sample(hello: wire.Hello) -> Questions[list[int]]:
    everyone = _of(wire.Players, (yield [wire.LIST_PLAYERS], wire.Players))[0].dbrefs
    return sorted(everyone, key=lambda dbref: (dbref not in hello.online, -dbref))[:_MOST_SAMPLED]


def _look(dbrefs: list[int], *first: str) -> Questions[list[Player]]:
    heard: list[wire.Message] = []
    for start in range(0, len(dbrefs), wire.LOOKED_AT_ONCE):
        heard += yield [*first, wire.look(dbrefs[start:][: wire.LOOKED_AT_ONCE])], wire.Looked
    sheet_of = {each.objid: each for each in _of(wire.Sheet, heard)}
    notebook_of = {each.objid: each for each in _of(wire.Notebook, heard)}
    return [
        Player(each, sheet_of[each.objid], notebook_of.get(each.objid))
        for each in _of(wire.Profile, heard)
        if each.role != "none" and each.objid in sheet_of
    ]


def _of(kind: type[M], heard: list[wire.Message]) -> list[M]:
    return [each for each in heard if isinstance(each, kind)]
