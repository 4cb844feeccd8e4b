"""The doctor's checks. Each looks at one part of an installation and changes nothing."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Literal

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.module_loading import import_string
from evennia.locks.lockhandler import LockException, LockHandler, validate_lockstring
from evennia.objects.models import ObjectDB

from influence import catalog, config
from influence.characters import sheets
from influence.characters.adapters import stored
from influence.characters.models import Character
from influence.cycles.ruleset import traits_in_play
from influence.cycles.services import cycles
from influence.errors import Refusal
from influence.host import cmdsets, options
from influence.notes.models import Note
from influence.rulesets.v20 import typeclasses
from influence.rulesets.v20.services import loading
from influence.text import names
from influence.text.words import counted, sentence

Level = Literal["ok", "note", "fault"]
Remark = tuple[Level, str]


@dataclass(frozen=True)
class Finding:
    level: Level
    topic: str
    text: str


def examine(but: Container[str] = ()) -> Iterator[Finding]:
    for topic, check in _CHECKS.items():
        if topic in but:
            continue
        remarks = _remarks(check)
        yield from (Finding(level, topic, text) for level, text in remarks)
        # All that follows these would fail for the same reason.
        if check in (_house_rules, _database) and any(level == "fault" for level, _ in remarks):
            return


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


def _typeclasses() -> Iterator[Remark]:
    kinds = (*loading.rules().tables.kinds, "domain")
    for kind, path in getattr(settings, "INFLUENCE_TYPECLASSES", {}).items():
        if kind not in kinds:
            raise Refusal(f"INFLUENCE_TYPECLASSES cannot take {kind!r}. Use {', '.join(kinds)}.")
        base = typeclasses.Domain if kind == "domain" else typeclasses.Asset
        if not issubclass(_imported("INFLUENCE_TYPECLASSES", path), base):
            raise Refusal(f"{path} must be a subclass of {typeclasses.__name__}.{kind.title()}.")
        yield "ok", f"A new {kind} is a {path}."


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
    _imported("INFLUENCE_SHEETS", path)
    known = traits_in_play()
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


def _calendar() -> Iterator[Remark]:
    if not config.has_windows():
        yield "ok", "These rules need no window."
    elif cycle := cycles.open_or_none():
        yield "ok", f"Cycle {cycle.number} is open until {cycles.moment(cycle.deadline)}."
    else:
        yield "note", cycles.NO_WINDOW


def _holders_of(attribute: str, category: str | None = None) -> int:
    return len(stored(attribute, category, ObjectDB.objects.values_list("pk", flat=True)))


def _imported(setting: str, path: str) -> type:
    try:
        found: type = import_string(path)
    except ImportError as error:
        raise Refusal(f"{setting} names {path}, which cannot be imported: {error}") from None
    return found


_CHECKS = {
    "Commands": _commands,
    "House rules": _house_rules,
    "Typeclasses": _typeclasses,
    "Database": _database,
    "Sheets": _sheets,
    "Notes": _notes,
    "Calendar": _calendar,
}
