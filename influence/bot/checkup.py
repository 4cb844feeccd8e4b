"""The doctor's checks for a bot's folder."""

from collections.abc import Iterator
from pathlib import Path

from influence.bot import link, options
from influence.errors import Refusal
from influence.host import checkup
from influence.host.checkup import Finding
from influence.text.words import counted

_EVENNIA_ONLY = ("Commands", "Sheets", "Notes")


def examine(options_file: Path) -> Iterator[Finding]:
    yield from checkup.examine(but=_EVENNIA_ONLY)
    yield from _link(options_file)


def _link(options_file: Path) -> Iterator[Finding]:
    try:
        chosen = options.read(options_file)
        hello = link.check(chosen)
    except Refusal as refusal:
        yield Finding("fault", "Link", str(refusal))
        return
    waiting = counted(hello.newest - hello.acknowledged, "command")
    yield Finding("ok", "Link", f"The {hello.server} relay answers, and holds {waiting}.")
    if chosen.is_in_the_clear:
        yield Finding("note", "Link", options.IN_THE_CLEAR)
    yield Finding("ok", "Commands", ", ".join(f"+{name}" for name in hello.commands))
    jobs = "Anomaly Jobs is hooked." if hello.has_jobs else "The relay found no Anomaly Jobs."
    yield Finding("ok" if hello.has_jobs else "note", "Jobs", jobs)
    ours = "Ours, set with +influence/set. To read the game's, set GAME.STAT on the relay."
    yield Finding("ok", "Sheets", "The game's, through GAME.STAT." if hello.has_sheets else ours)
