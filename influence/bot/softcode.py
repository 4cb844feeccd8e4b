"""What a wizard pastes: relay.mush, filled in for one kind of server."""

import re
from collections.abc import Iterable, Mapping
from importlib.resources import files

from influence.bot import wire
from influence.bot.dialects import DIALECTS, INSTALLER, RELAY
from influence.errors import Refusal
from influence.text import names

SERVERS = tuple(DIALECTS)
DEFAULT_BOT = "InfluenceBot"
QUEUE_LENGTH = 400
QUEUE_SHARE = 30  # of one player

ROOT = "influence"
_SPARE_ROOTS = ("inf", "downtime")
_HELP = "help"
USUAL_COMMANDS = (ROOT, "assets", "cycle", "domain", "project")
# Most games have their own of these. Ours then work as switches: +influence/note.
OPTIONAL_COMMANDS = {
    "note": ("note", "notes"),
    "request": ("request", "req", "requests", "myjobs", "myjob", "jobs", "job", "bug"),
    "roll": ("roll",),
    "npc": ("npc", "npcs"),
}

# A request whose text matches is hidden at once, and given back if the bot finds no form in it.
MAYBE_A_FORM = r"influence|downtime|resource name|expected dice|\bactions?\b[^\n:]{0,16}:"

_MASTER_ROOM = "#[edit(config(master_room),#,)]"
_HAS_EFFECTS = re.compile(rf"(?m)^(&(?:DO|JOB)\.\S+ {re.escape(INSTALLER)})=(.*)")


def install(
    server: str,
    bot: str = DEFAULT_BOT,
    also: Iterable[str] = (),
    without: Iterable[str] = (),
    renamed: Mapping[str, str] | None = None,
) -> list[str]:
    """Pasting it again keeps the queue, and the game's own GAME.* attributes."""
    if not re.fullmatch(r"[A-Za-z][\w-]*", bot, re.ASCII):
        raise Refusal(f"The bot's name must be one word, such as {DEFAULT_BOT}.")
    server = pick_server(server)
    left_out = {_pick(each, (*USUAL_COMMANDS[1:], _HELP), "--without") for each in without}
    blanks = DIALECTS[server] | {
        "relay": RELAY,
        "new": INSTALLER,
        "master": _MASTER_ROOM,
        "server": server,
        "bot": bot,
        "wanted": " ".join(_wanted(also, left_out, renamed or {})),
        "help": int(_HELP not in left_out),
        "maybe": MAYBE_A_FORM,
        "version": wire.VERSION,
        "bell": wire.BELL,
        "ring": QUEUE_LENGTH,
        "each": QUEUE_SHARE,
        "pulled": wire.PULLED_AT_ONCE,
        "looked": wire.LOOKED_AT_ONCE,
        "noted": wire.NOTES_AT_ONCE,
    }
    source = re.sub(r"(?m)^#.*|\n +", "", files(__package__).joinpath("relay.mush").read_text())
    filled = re.sub(r"<<([a-z]+)>>", lambda blank: str(blanks[blank[1]]), source)
    if server == "tinymux":  # where u() lends an object's powers to whoever can read it
        filled = _HAS_EFFECTS.sub(r"\1=ifelse(controls(%@,me),\2,)", filled)
    return [line for line in filled.split("\n") if line]


def uninstall(server: str) -> list[str]:
    relay = f"[setr(0,locate({_MASTER_ROOM},Influence Relay,i))]"
    # The relay of 0.2.0 had the second name.
    return [
        f"@trigger {relay}/[ifelse(hasattr(%q0,RUN.UNINSTALL),RUN.UNINSTALL,UNINSTALL)]",
        *DIALECTS[pick_server(server)]["disown"].splitlines(),
        "&INFLUENCE_RELAY me=",
    ]


def pick_server(typed: str) -> str:
    return names.pick_name(typed, SERVERS, "There is no softcode for")


def _wanted(also: Iterable[str], left_out: set[str], renamed: Mapping[str, str]) -> list[str]:
    """Each is one of our names, then the names that the relay should try for it, in order."""
    groups = [_pick(each, tuple(OPTIONAL_COMMANDS), "--also") for each in also]
    choices: dict[str, tuple[str, ...]] = {
        name: (name,)
        for name in (*USUAL_COMMANDS, *(name for g in groups for name in OPTIONAL_COMMANDS[g]))
        if name not in left_out
    }
    ours = {*USUAL_COMMANDS, *(name for each in OPTIONAL_COMMANDS.values() for name in each)}
    taken = {*ours, "infbot", _HELP}
    for typed, new_name in renamed.items():
        command = _pick(typed, (*USUAL_COMMANDS, "note", "roll", "npc"), "--rename")
        name = new_name.lower().removeprefix("+")
        if not re.fullmatch(r"[a-z][a-z0-9]*", name) or name in taken - {command}:
            raise Refusal(
                f"+{command} cannot be called {names.quoted(new_name)}. Choose one word that is "
                "not another of our commands, as in --rename assets=holdings."
            )
        taken.add(name)
        for alias in OPTIONAL_COMMANDS.get(command, ()):
            choices.pop(alias, None)
        choices[command] = (name,)
    if ROOT in choices[ROOT]:
        choices[ROOT] = (ROOT, *(spare for spare in _SPARE_ROOTS if spare not in taken))
    return [":".join([command, *tried]) for command, tried in choices.items()]


def _pick(typed: str, known: tuple[str, ...], option: str) -> str:
    return names.pick_name(typed.lstrip("+"), known, f"{option} cannot take")
