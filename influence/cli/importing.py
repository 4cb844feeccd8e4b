"""`influence import`."""

import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import typer
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import transaction

from influence.choice import Choice, read_document
from influence.cli import logins, passwords
from influence.cli.reporting import listing, what_is_left
from influence.cli.sites import Site
from influence.cli.telnet import connect_line
from influence.core import config
from influence.errors import Refusal
from influence.storage.backups import Backup
from influence.storage.files import private_file
from influence.text.words import counted
from influence.worldfile import matching
from influence.worldfile.contents import GameFile
from influence.worldfile.faults import Faults
from influence.worldfile.schema import GameDocument
from influence.worldfile.services import Imported, import_world, importer

_ROSTERS = (".csv", ".tsv")
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
_MOST_SHOWN = 12


def run(site: Site, path: Path, encoding: str, *, dry_run: bool, create_logins: bool) -> None:
    if create_logins and not _makes_logins(site):
        raise Refusal("Your game makes its own characters. Leave out --create-logins.")
    file, faults, newcomers = _checked(site, path, encoding, create_logins=create_logins)
    is_roster = path.suffix.lower() in _ROSTERS
    new_rules = file.rules != config.house_rules()
    issued = {name: passwords.invent() for name in newcomers}
    # Hashing is slow, so it is done before the game is made to wait.
    with ThreadPoolExecutor() as cores:
        hashes = list(
            cores.map(make_password, [None] * len(issued) if dry_run else issued.values())
        )
    # A host's database is its own to back up.
    backup = None if dry_run or site.is_host else Backup().file_before("import")

    with transaction.atomic(), _trying(file, new_rules=new_rules):
        for name, hashed in zip(issued, hashes, strict=True):
            logins.create_login(name, hashed)
        result = import_world(file, faults=faults, opens=not is_roster)
        misfits = importer().disagreements()
        transaction.set_rollback(dry_run)
        if new_rules and not dry_run:
            with private_file(site.folder.house_rules) as draft:
                draft.write_text(file.rules_text, encoding="utf-8")

    result.remarks.extend(
        f"{name} is spelled {logins.spelled(name)} in the game. Either finds them."
        for name in newcomers
        if logins.spelled(name) != name
    )
    if new_rules:
        result.changes.insert(0, f"House rules: written to {site.folder.house_rules}")
        again = "restarting the bot" if site.is_bot else "@reload"
        result.remarks.append(f"If the game is running, {again} puts its house rules in force.")
    _report(result, misfits, issued, dry_run=dry_run)
    if backup and result.changes:
        typer.echo(f"\nThe game as it stood is in {backup}")
    if is_roster and not dry_run and _makes_logins(site) and (steps := what_is_left()):
        typer.echo(steps)


def _makes_logins(site: Site) -> bool:
    return not (site.is_host or site.is_bot)


def _checked(
    site: Site, path: Path, encoding: str, *, create_logins: bool
) -> tuple[GameFile, Faults, list[str]]:
    """Returns the checked file, and the players who need a login."""
    chosen, document, faults = read(path, encoding)
    _require_same_rules(site, chosen, path)
    newcomers = matching.absent_players(document)
    try:
        matching.matched(document, faults, expected=newcomers if create_logins else ())
        file = chosen.world(document, faults, strict=False)
    except Refusal as refusal:
        hint = "Nothing was imported."
        if newcomers and _makes_logins(site) and not create_logins:
            hint += " --create-logins makes a login for each missing player."
        raise Refusal(refusal.message, refusal.faults, hint) from None
    logins.check_names(newcomers)
    return file, faults, newcomers


@contextmanager
def _trying(file: GameFile, *, new_rules: bool) -> Iterator[None]:
    """Puts a file's house rules in force for this process alone."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as rules:
        if new_rules:
            rules.write(file.rules_text)
            rules.flush()
            settings.INFLUENCE_RULES_FILE = rules.name
        yield


def read(path: Path, encoding: str) -> tuple[Choice, GameDocument, Faults]:
    [game] = config.parts(Choice)
    if path.suffix.lower() in _WORKBOOKS:
        raise Refusal(f'{path} is a workbook. Save it as "CSV UTF-8", and import that.')
    if path.suffix.lower() in _ROSTERS:
        return game, *game.format.read_roster(path, game.rules, encoding)
    return *read_document(path, game), Faults(str(path))


def _require_same_rules(site: Site, chosen: Choice, path: Path) -> None:
    """A file's house rules are taken only by a game of ours that has none."""
    present = getattr(settings, "INFLUENCE_RULES_FILE", None)
    if chosen.rules != config.house_rules() and (site.is_host or present):
        home = present or "a file that INFLUENCE_RULES_FILE names"
        raise Refusal(
            f"{path} has other house rules than this game. Remove its rules key, or put the same "
            f"rules in {home}. Nothing was imported."
        )


def _report(result: Imported, misfits: list[str], issued: dict[str, str], *, dry_run: bool) -> None:
    changes, total = result.changes, counted(len(result.changes), "change")
    if not dry_run and len(changes) > _MOST_SHOWN:
        changes = [*changes[:_MOST_SHOWN], f"and {len(changes) - _MOST_SHOWN:,} more"]
    title = f"This is a dry run. It would make {total}:" if dry_run else f"Imported, with {total}:"
    sections = [
        listing(title, changes) or "The game already has all of that, so nothing changed.",
        listing("Logins to be made:", list(issued))
        if dry_run
        else listing(
            "New logins. Give each player their own line, which is shown only now:",
            [connect_line(name, password) for name, password in issued.items()],
        ),
        listing("Sheets that disagree with their assets:", misfits),
        listing("Note:", result.remarks),
    ]
    typer.echo("\n\n".join(filter(None, sections)))
