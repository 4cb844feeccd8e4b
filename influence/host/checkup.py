"""The doctor's checks. Each looks at one part of an installation and leaves it as it was."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from types import SimpleNamespace
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.module_loading import import_string
from evennia.locks.lockhandler import LockException, LockHandler, validate_lockstring
from evennia.objects.models import ObjectDB

from influence import catalog
from influence.characters import sheets
from influence.characters.adapters import stored
from influence.characters.models import Character
from influence.core import config
from influence.cycles import engines
from influence.errors import Refusal
from influence.host import cmdsets, old_notes, options, vitals
from influence.host.vitals import Level, Remark
from influence.notes.models import Note
from influence.text import names
from influence.text.words import counted, sentence


@dataclass(frozen=True)
class Finding:
    level: Level
    topic: str
    text: str

    @property
    def label(self) -> str:
        return f"{'FAULT' if self.level == 'fault' else self.level:<6}{self.topic:<12}"


class Check(NamedTuple):
    """A feature's or a ruleset's own check."""

    topic: str
    run: Callable[[], Iterator[Remark]]


def examine(but: Container[str] = ()) -> Iterator[Finding]:
    for topic, check in _checks():
        if topic in but:
            continue
        remarks = _remarks(check)
        yield from (Finding(level, topic, text) for level, text in remarks)
        # All that follows these would fail for the same reason.
        if check in (_house_rules, _database) and any(level == "fault" for level, _ in remarks):
            return


def _checks() -> Iterator[tuple[str, Callable[[], Iterator[Remark]]]]:
    yield from _CHECKS.items()
    yield from config.parts(Check)  # reached only if the house rules can be read


def _remarks(check: Callable[[], Iterator[Remark]]) -> list[Remark]:
    """The checks run the game's own code, which can raise anything."""
    try:
        return list(check())
    except Refusal as refusal:
        return [("fault", str(refusal))]
    except Exception as error:
        return [("fault", f"{type(error).__name__}: {error}")]


def _commands() -> Iterator[Remark]:
    cmdsets.learn_host_names()
    yield from (("note", sentence(line)) for line in cmdsets.renamings())
    working = [keys[0] for keys in catalog.naming().keys.values() if keys]
    yield "ok", ", ".join(working)
    for feature, lock in options.current().locks.items():
        if not _is_a_lock(f"cmd:{lock}"):
            yield "fault", f"INFLUENCE_LOCKS: {feature} has {lock!r}. Write one like perm(Player)."


def _is_a_lock(lockstring: str) -> bool:
    """Evennia's `validate` passes unknown functions. Parsing, as a handler does, finds them."""
    try:
        LockHandler(SimpleNamespace(lock_storage=""))._parse_lockstring(lockstring)
    except LockException:
        return False
    return bool(validate_lockstring(lockstring)[0])


def _house_rules() -> Iterator[Remark]:
    config.house_rules()
    yield "ok", str(getattr(settings, "INFLUENCE_RULES_FILE", None) or "The defaults.")


def _database() -> Iterator[Remark]:
    executor = MigrationExecutor(connection)
    ours = executor.loader.graph.leaf_nodes("influence")
    if executor.migration_plan(ours):
        fix = "Start the game" if _is_ready_made() else "Run `evennia migrate`"
        yield "fault", f"Our tables are missing or out of date. {fix} to update them."
        return
    yield "ok", "Our tables are up to date."
    if not connection.features.can_return_rows_from_bulk_insert:
        yield "fault", "This database is not supported. Use SQLite 3.35 or newer, or PostgreSQL."


def _is_ready_made() -> bool:
    return hasattr(settings, "INFLUENCE_DEMO")


def _sheets() -> Iterator[Remark]:
    path = getattr(settings, "INFLUENCE_SHEETS", None)
    if not path:
        yield "ok", "Ours. Storytellers set traits with +influence/set."
        if _holders_of("stats") or _holders_of("traits", "traits"):
            yield "note", "This game has sheets of its own. To read them, set INFLUENCE_SHEETS."
        return
    imported("INFLUENCE_SHEETS", path)
    known = engines.traits()
    for trait in getattr(settings, "INFLUENCE_TRAIT_NAMES", {}):
        if trait not in known:
            advice = names.did_you_mean(trait, known)
            yield "fault", f"INFLUENCE_TRAIT_NAMES: the rules have no trait {trait!r}.{advice}"
    rows = Character.objects.values_list("pk", "name", "object_id")
    found = sheets.host_ratings([sheets.Person(*row) for row in rows], known)
    if read := sum(map(bool, found.values())):
        yield "ok", f"{path} reads {read} of {counted(len(rows), 'character')}."
    else:
        yield "note", f"{path} finds no trait on anyone. Check that it fits this game's sheets."
    if read and "Influence" in known and not any("Influence" in held for held in found.values()):
        yield (
            "note",
            "No one's sheet has Influence. Set it with +influence/set, or name the trait that "
            'stands for it, as in INFLUENCE_TRAIT_NAMES = {"Influence": "Status"}.',
        )


def _notes() -> Iterator[Remark]:
    if (holders := _holders_of("notes")) and not Note.objects.exists():
        yield (
            "note",
            f"Found db.notes on {counted(holders, 'object')}. To see what could be copied, run "
            "`evennia influence_import_notes --dry-run`.",
        )
    elif uncounted := old_notes.uncounted_assets():
        yield (
            "note",
            f"The game's own notes describe {counted(uncounted, 'asset')} that ours lack. To copy "
            "them, run `evennia influence_import_notes`.",
        )


def _calendar() -> Iterator[Remark]:
    for engine in config.parts(engines.Engine):
        try:
            yield "ok", engine.status()
        except Refusal as refusal:
            yield "note", refusal.message


def _holders_of(attribute: str, category: str | None = None) -> int:
    return len(stored(attribute, category, ObjectDB.objects.values_list("pk", flat=True)))


def imported(setting: str, path: str) -> type:
    try:
        found: type = import_string(path)
    except ImportError as error:
        raise Refusal(f"{setting} names {path}, which cannot be imported: {error}") from None
    return found


_CHECKS = {
    "Commands": _commands,
    "House rules": _house_rules,
    "Database": _database,
    "Sheets": _sheets,
    "Notes": _notes,
    "Calendar": _calendar,
    "Storage": vitals.storage,
    "Backups": vitals.backups,
    "Scheduler": vitals.scheduler,
    "Web": vitals.web,
}
