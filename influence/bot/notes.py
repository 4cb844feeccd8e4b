"""The game's own notes, which the relay reads through GAME.NOTES and GAME.NOTE."""

import logging
from collections.abc import Callable, Iterable
from string import capwords

from django.db import transaction

from influence.bot import roster, wire
from influence.bot.models import SoftcodePlayer
from influence.core import clock
from influence.notes.services import mirroring
from influence.text.escapes import expand, printable

log = logging.getLogger(__name__)


class Fetcher:
    """Fetches the notes of each player whose digest has changed, one player at a time."""

    def __init__(self, ask: Callable[[str], None]) -> None:
        self._ask = ask
        self._changed: dict[str, wire.Notebook] = {}  # the first is being fetched
        self._arrived: dict[str, wire.Note] = {}
        self._asked_after = 0

    @property
    def is_busy(self) -> bool:
        return bool(self._changed)

    def awaits(self, objid: str) -> bool:
        return objid in self._changed

    def hear(self, message: wire.Notebook | wire.Note | wire.Noted) -> None:
        match message:
            case wire.Notebook():
                self._compare(message)
            case wire.Note():
                self._arrived[message.key] = message
            case wire.Noted() if self._changed:
                self._end_page(next(iter(self._changed.values())))

    def _compare(self, notebook: wire.Notebook) -> None:
        if not (player := roster.find(notebook.objid)):
            return
        if notebook.objid in self._changed:
            self._changed[notebook.objid] = notebook
        elif notebook.digest == player.notes_digest:
            mirroring.try_again(roster.owner(player, clock.now()))
        elif notebook.count == 0:
            take_in(player, notebook, [])
        else:
            self._changed[notebook.objid] = notebook
            if len(self._changed) == 1:
                self._ask_for(notebook)

    def _end_page(self, notebook: wire.Notebook) -> None:
        if self._asked_after < len(self._arrived) < notebook.count:
            self._ask_for(notebook)
            return
        arrived, self._arrived = self._arrived, {}
        del self._changed[notebook.objid]
        # With a note missing, its asset would be taken for deleted. The next look tries again.
        if len(arrived) == notebook.count and (player := roster.find(notebook.objid)):
            take_in(player, notebook, arrived.values())
        if self._changed:
            self._ask_for(next(iter(self._changed.values())))

    def _ask_for(self, notebook: wire.Notebook) -> None:
        self._asked_after = len(self._arrived)
        self._ask(wire.notes(notebook.objid, self._asked_after))


def take_in(player: SoftcodePlayer, notebook: wire.Notebook, notes: Iterable[wire.Note]) -> None:
    """One player's notes that cannot be read must not stop everyone's commands."""
    try:
        with transaction.atomic():
            mirroring.mirror(roster.owner(player, clock.now()), map(_original, notes))
            player.notes_digest = notebook.digest
            player.save(update_fields=["notes_digest"])
    except Exception:
        log.exception("The notes of %s could not be copied.", notebook.objid)


@transaction.atomic
def stop_reading() -> None:
    mirroring.let_go()
    SoftcodePlayer.objects.exclude(notes_digest="").update(notes_digest="")


def _original(note: wire.Note) -> mirroring.Original:
    approver = "staff" if note.approver.isdecimal() else printable(note.approver)
    text = printable(expand(note.text)).strip()
    return mirroring.Original(note.key, _words(note.category), _words(note.title), text, approver)


def _words(name: str) -> str:
    """An attribute's name is in capitals, with _ for a space."""
    name = printable(name).replace("_", " ")
    return capwords(name) if name.isupper() else name
