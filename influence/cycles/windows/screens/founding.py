"""What is left to do before a new game's first window."""

import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from influence.core import config, wayin
from influence.cycles.windows.services.founding import Progress
from influence.storage.backups import HOUSE_RULES
from influence.text.marks import mention
from influence.text.screens import GAP, Block, Screen, Text, Verbatim, hint
from influence.text.words import counted, listed

_MOST_NAMED = 8


class Step(NamedTuple):
    text: str
    to_copy: str = ""


def checklist(progress: Progress) -> Screen:
    """Only staff may see this, since it names folders on the server."""
    blocks: list[Block] = [Text("No window is open yet, so no one can give orders."), GAP]
    for number, step in enumerate(_steps(progress), 1):
        blocks.append(Text(step.text, label=f"{number}."))
        blocks += [Verbatim(f"   {step.to_copy}")] if step.to_copy else []
    again = hint(f"In the game, {mention('+cycle')} shows what is left of this list.")
    return Screen([*blocks, GAP, again], "Setting up your game")


def _steps(progress: Progress) -> Iterator[Step]:
    folder = getattr(settings, "INFLUENCE_FOLDER", "")  # a host game has none
    is_evennia = wayin.current.is_evennia
    reload = "@reload" if is_evennia else "restart"
    has_rules = getattr(settings, "INFLUENCE_RULES_FILE", None)
    if not has_rules and folder and Path(folder, HOUSE_RULES).exists():
        yield Step(f"The game has not read your house rules yet: {reload}")
    elif not has_rules:
        rules = config.house_rules()
        yield Step(
            f"The game plays V20, in {rules.timezone}, with windows of {rules.window_days} days. "
            'For anything else, write lines such as "timezone: America/Chicago" and '
            f'"window_days: 14" in a new file at this path, then {reload}:',
            f"{folder}/{HOUSE_RULES}" if folder else "the one that INFLUENCE_RULES_FILE names",
        )
    if progress.storytellers < 2 and is_evennia:
        yield Step("Name any other storytellers: perm/account <name> = Storyteller")
    if progress.blank_sheets or not progress.players:
        yield _sheets(progress, folder, makes_logins=bool(folder) and is_evennia)
    if waiting := progress.notes_waiting:
        yield Step(f"Approve the {counted(waiting, 'note')} waiting in {mention('+note/pending')}")
    yield Step(f"Open the first window: {mention('+cycle/open')}")


def _sheets(progress: Progress, folder: str, *, makes_logins: bool) -> Step:
    blank = progress.blank_sheets
    whose = f" ({listed(blank)})" if len(blank) <= _MOST_NAMED else ""
    task = (
        f"Fill in {counted(len(blank), 'blank sheet')}{whose}"
        if progress.players
        else "Have your players make characters, and fill in their sheets"
    )
    by_hand = f"{task}, as in {mention('+influence/set Ann=Influence 2, Contacts 3')}"
    if 2 * len(blank) < progress.players:  # most have come in already
        return Step(f"{by_hand}. A storyteller needs none.")
    program = str(Path(sys.executable).with_name("influence"))
    options = ["--create-logins"] * makes_logins + ["--dir", folder] * bool(folder)
    return Step(
        f"{by_hand}. Or bring everyone in at once from a spreadsheet, with a row for each asset "
        "and the columns Character, Asset, Type, Level and Area. Add a column for Influence, and "
        "for each other trait, such as Wits. Then, in a shell:",
        shlex.join([program, "import", "roster.csv", *options]),
    )
