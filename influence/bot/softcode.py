"""What a wizard pastes: relay.mush, filled in for one kind of server."""

import re
from collections.abc import Iterable
from importlib.resources import files

from influence.bot import wire
from influence.errors import Refusal
from influence.text import names

DEFAULT_BOT = "InfluenceBot"
QUEUE_LENGTH = 400
QUEUE_SHARE = 30  # of one player

USUAL_COMMANDS = ("influence", "assets", "cycle", "domain")
# Most games have their own of these. Ours then work as switches: +influence/note.
OPTIONAL_COMMANDS = {
    "note": ("note", "notes"),
    "request": ("request", "req", "requests", "myjobs", "myjob", "jobs", "job", "bug"),
    "roll": ("roll",),
    "npc": ("npc", "npcs"),
}

_RELAY = "[v(INFLUENCE_RELAY)]"
_MASTER_ROOM = "#[edit(config(master_room),#,)]"
_NO_PARSE = f"@set {_RELAY}/C.TYPED=no_parse"
# With the stock limit, a burst of commands would halt the relay.
_LONGER_QUEUE = f"@queuemax [owner({_RELAY})]=5000"

# `longest` is a record's size. It is below that of any line which the server has silently cut.
_DIALECTS = {
    "tinymux": {
        "prepare": "",
        "power": "INHERIT",
        "halted": "HALTED",
        "equip": _LONGER_QUEUE,
        "dig": "create(Influence Bot Room,10,r)",
        # The time is stored as local text, so reading it as UTC survives a change of zone.
        # Objects from a very old database have none, and get 0.
        "id": "%0:[max(0,convtime(ctime(%0),utc))]",
        "wizard": "hasflag(%0,WIZARD)",
        "royalty": "hasflag(%0,ROYALTY)",
        "guest": "haspower(%0,guest)",
        "gone": "hasflag(%0,GOING)",
        "bytes": "strmem",
        "longest": "7800",
        "players": "search(type=player)",
        "listed": "900",
        "raw": _NO_PARSE,
        "unraw": "",
        "unicode": "@set [u(F.BOT)]=UNICODE;",
        "destroy": "@destroy/override",
    },
    "pennmush": {
        "prepare": "",
        "power": "WIZARD",
        "halted": "HALT",
        "equip": "",
        "dig": "dig(Influence Bot Room)",
        "id": "objid(%0)",
        "wizard": "hasflag(%0,WIZARD)",
        "royalty": "hasflag(%0,ROYALTY)",
        "guest": "haspower(%0,guest)",
        "gone": "hasflag(%0,GOING)",
        "bytes": "strlen",
        "longest": "4000",
        "players": "lsearch(all,type,player)",
        "listed": "900",
        # An added command takes its own prefixes, such as a game's +i, unless they are ambiguous.
        "raw": (
            f"@startup {_RELAY}=@dolist [v(COMMANDS)]={{@command/add/noparse +##;"
            "@command/add +##_;@command/add +##-;@hook/override/inline +##=%!,C.TYPED}\n"
            f"@trigger {_RELAY}/STARTUP"
        ),
        "unraw": "@dolist/inline [v(COMMANDS)]={@hook/override +##};",
        "unicode": "",
        "destroy": "@nuke",
    },
    "rhostmush": {
        "prepare": "@set me=SIDEFX",
        "power": "INHERIT",
        "halted": "HALT",
        "equip": f"@set {_RELAY}=SIDEFX\n{_LONGER_QUEUE}",
        "dig": "dig(Influence Bot Room)",
        "id": "objid(%0)",
        "wizard": "gte(bittype(%0),5)",
        "royalty": "gte(bittype(%0),2)",
        "guest": "hasflag(%0,GUEST)",
        "gone": "cor(hasflag(%0,GOING),hasflag(%0,RECOVER))",
        "bytes": "strlenraw",
        "longest": "3800",
        "players": "searchng(type=player)",
        "listed": "450",
        "raw": _NO_PARSE,
        "unraw": "",
        "unicode": "@toggle [u(F.BOT)]=utf8;",
        "destroy": "@destroy/override",
    },
}
SERVERS = tuple(_DIALECTS)


def install(server: str, bot: str = DEFAULT_BOT, also: Iterable[str] = ()) -> list[str]:
    """Pasting it again keeps the queue, and the game's own GAME.* functions."""
    if not re.fullmatch(r"[A-Za-z][\w-]*", bot, re.ASCII):
        raise Refusal(f"The bot's name must be one word, such as {DEFAULT_BOT}.")
    commands = dict.fromkeys([*USUAL_COMMANDS, *_spellings(also)])
    server = names.pick_name(server, SERVERS, "There is no softcode for")
    blanks = _DIALECTS[server] | {
        "relay": _RELAY,
        "master": _MASTER_ROOM,
        "server": server,
        "bot": bot,
        "commands": " ".join(commands),
        "pattern": "|".join(commands),
        "version": wire.VERSION,
        "ring": QUEUE_LENGTH,
        "each": QUEUE_SHARE,
        "pulled": wire.PULLED_AT_ONCE,
        "looked": wire.LOOKED_AT_ONCE,
    }
    source = re.sub(r"\n +", "", files(__package__).joinpath("relay.mush").read_text())
    filled = re.sub(r"<<([a-z]+)>>", lambda blank: str(blanks[blank[1]]), _uncommented(source))
    return [line for line in filled.split("\n") if line]


def uninstall() -> list[str]:
    return [
        f"@trigger [locate({_MASTER_ROOM},Influence Relay,i)]/UNINSTALL",
        "&INFLUENCE_RELAY me=",
    ]


def _spellings(also: Iterable[str]) -> list[str]:
    chosen = (
        names.pick_name(each.lstrip("+"), tuple(OPTIONAL_COMMANDS), "--also cannot take")
        for each in also
    )
    return [spelling for command in chosen for spelling in OPTIONAL_COMMANDS[command]]


def _uncommented(source: str) -> str:
    return re.sub(r"(?m)^#.*", "", source)
