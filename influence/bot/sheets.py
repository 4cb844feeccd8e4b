"""The game's own sheets, as the relay last read them through GAME.STAT."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import zip_longest

from django.conf import settings
from django.db import transaction

from influence.bot import wire
from influence.bot.models import SoftcodePlayer
from influence.characters.sheets import Person
from influence.core import clock
from influence.cycles import engines
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.text.marks import mention
from influence.text.words import listed

_stale: ContextVar[bool] = ContextVar("stale", default=False)


class StaleSheetsError(Exception):
    """The rules asked for a sheet where only a fresh one will do."""


class RelayedSheets:
    def read(self, people: Sequence[Person]) -> Mapping[int, Mapping[str, int]]:
        if _stale.get():
            raise StaleSheetsError
        rows = SoftcodePlayer.objects.all()
        wanted = {person.id for person in people}
        rows = rows.filter(pk__in=wanted) if len(wanted) == 1 else rows
        return {pk: sheet for pk, sheet in rows.values_list("pk", "sheet") if pk in wanted}


@contextmanager
def unless_fresh(fresh: bool) -> Iterator[None]:
    """Stops whatever turns out to need a sheet, so that the bot need not know which rules do."""
    before = _stale.set(not fresh)
    try:
        yield
    finally:
        _stale.reset(before)


def traits() -> dict[str, str]:
    """Ours, by the name under which to ask the game."""
    renamed = getattr(settings, "INFLUENCE_TRAIT_NAMES", {})
    return {name: trait for trait in engines.traits() if (name := renamed.get(trait, trait))}


@transaction.atomic
def take_in(player: SoftcodePlayer, sheet: wire.Sheet) -> None:
    """A rating that can no longer be read moves to our own sheet, where it goes on counting."""
    asked = traits()
    ratings = sheet.ratings if len(sheet.ratings) == len(asked) else ()
    read = {name: dots for name, dots in zip_longest(asked, ratings) if dots is not None}
    lost = {asked[name]: dots for name, dots in player.sheet.items() if name in asked.keys() - read}
    if read == player.sheet:
        return
    player.sheet = read
    player.save(update_fields=["sheet"])
    if lost:
        who = player.character
        who.traits |= lost
        who.save(update_fields=["traits"])
        notices.tell_storytellers(
            NoticeKind.FAILURE,
            f"The game's sheet no longer gives {who.name}'s {listed(lost)}, so what was last read "
            f"still counts. Mend the sheet, or use {mention('+influence/set')}.",
            clock.now(),
        )
