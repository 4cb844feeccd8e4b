"""`influence import`."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import transaction

from influence.cli import launch, logins
from influence.cli.reporting import listing
from influence.cli.sites import Site
from influence.cli.telnet import connect_line
from influence.errors import Refusal
from influence.rulesets.v20.importing import Imported, disagreements, import_world, matching
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.worldfile import WorldFile, read_world_document, rules_of
from influence.rulesets.v20.rules.worldfile.faults import Faults
from influence.rulesets.v20.rules.worldfile.reader import world_from
from influence.rulesets.v20.rules.worldfile.roster import read_roster
from influence.rulesets.v20.rules.worldschema import WorldDocument
from influence.rulesets.v20.services import loading
from influence.storage.files import private_file
from influence.text.words import counted

_ROSTERS = (".csv", ".tsv")
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
_MOST_SHOWN = 12


def run(site: Site, path: Path, encoding: str, *, dry_run: bool, create_logins: bool) -> None:
    own_logins = site.is_host or site.folder.bot_options.exists()
    if create_logins and own_logins:
        raise Refusal("Your game makes its own characters. Leave out --create-logins.")
    document, faults = _read(path, encoding)
    rules = _rules(site, document, path)
    new_rules = rules != loading.rules()
    newcomers = matching.absent_players(document)
    try:
        matching.matched(document, faults, expected=newcomers if create_logins else ())
        file = world_from(document, rules, faults, strict=False)
    except Refusal as refusal:
        hint = "Nothing was imported."
        if newcomers and not (own_logins or create_logins):
            hint += " --create-logins makes a login for each missing player."
        raise Refusal(refusal.message, refusal.faults, hint) from None

    logins.check_names(newcomers)
    passwords = {name: launch.random_password() for name in newcomers}
    # Hashing is slow, so it is done before the game is made to wait.
    hashed = {name: make_password(None if dry_run else each) for name, each in passwords.items()}
    with transaction.atomic(), _trying(file, new_rules=new_rules):
        for name, password in hashed.items():
            logins.create_login(name, password)
        result = import_world(file, faults=faults, opens=path.suffix.lower() not in _ROSTERS)
        misfits = disagreements()
        transaction.set_rollback(dry_run)
        if new_rules and not dry_run:
            with private_file(site.folder.house_rules) as draft:
                draft.write_text(file.rules_text, encoding="utf-8")

    if new_rules:
        result.changes.insert(0, f"House rules: written to {site.folder.house_rules}")
        again = "restarting the bot" if own_logins else "@reload"
        result.remarks.append(f"If the game is running, {again} puts its house rules in force.")
    _report(result, misfits, passwords, dry_run=dry_run)


@contextmanager
def _trying(file: WorldFile, *, new_rules: bool) -> Iterator[None]:
    """Puts a file's house rules in force for this process alone."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as rules:
        if new_rules:
            rules.write(file.rules_text)
            rules.flush()
            settings.INFLUENCE_RULES_FILE = rules.name
        yield


def _read(path: Path, encoding: str) -> tuple[WorldDocument, Faults]:
    if path.suffix.lower() in _WORKBOOKS:
        raise Refusal(f'{path} is a workbook. Save it as "CSV UTF-8", and import that.')
    if path.suffix.lower() in _ROSTERS:
        return read_roster(path, loading.rules(), encoding)
    return read_world_document(path), Faults(str(path))


def _rules(site: Site, document: WorldDocument, path: Path) -> Rules:
    """A file's house rules are taken only by a game of ours that has none."""
    if document.rules is None:
        return loading.rules()
    rules = rules_of(document, path)
    if rules != loading.rules() and (site.is_host or site.folder.house_rules.exists()):
        home = "the file that INFLUENCE_RULES_FILE names" if site.is_host else "house-rules.yaml"
        raise Refusal(
            f"{path} has other house rules than this game. Remove its rules key, or put the same "
            f"rules in {home}. Nothing was imported."
        )
    return rules


def _report(
    result: Imported, misfits: list[str], passwords: dict[str, str], *, dry_run: bool
) -> None:
    changes, total = result.changes, counted(len(result.changes), "change")
    if not dry_run and len(changes) > _MOST_SHOWN:
        changes = [*changes[:_MOST_SHOWN], f"and {len(changes) - _MOST_SHOWN:,} more"]
    title = f"This is a dry run. It would make {total}:" if dry_run else f"Imported, with {total}:"
    sections = [
        listing(title, changes) or "The game already has all of that, so nothing changed.",
        listing("Logins to be made:", list(passwords))
        if dry_run
        else listing(
            "New logins. Give each player their own line, which is shown only now:",
            [connect_line(name, password) for name, password in passwords.items()],
        ),
        listing("Sheets that disagree with their assets:", misfits),
        listing("Note:", result.remarks),
    ]
    typer.echo("\n\n".join(filter(None, sections)))
