"""The lines that pass between the bot and the relay. relay.mush is the other end."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

VERSION = "1"
PULLED_AT_ONCE = 10
LOOKED_AT_ONCE = 20

_UNESCAPED = {"~t": "~", "~n": "\n", "~p": "|"}
_SPECIAL = re.compile(r"[\\%\[\]{}(),;#$^]")
# Servers squeeze runs of spaces, and trim them from either end of an argument.
_LOOSE_SPACE = re.compile(r"\A | \Z|(?<= ) ")
_REQUEST_FIELDS = 13


@dataclass(frozen=True)
class Hello:
    version: str
    server: str = ""
    commands: Sequence[str] = ()
    acknowledged: int = 0
    newest: int = 0
    last_letter: str = ""
    has_jobs: bool = False
    has_sheets: bool = False
    online: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Pong:
    newest: int
    stamp: int
    online: frozenset[int]


@dataclass(frozen=True)
class Profile:
    objid: str
    name: str
    role: str
    account: str
    online: bool


@dataclass(frozen=True)
class Sheet:
    """In the order of the traits that were asked for. None is unknown."""

    objid: str
    ratings: Sequence[int | None]


@dataclass(frozen=True)
class Gone:
    dbref: int


@dataclass(frozen=True)
class Login:
    dbref: int


@dataclass(frozen=True)
class Players:
    dbrefs: frozenset[int]


@dataclass(frozen=True)
class Looked:
    pass


@dataclass(frozen=True)
class Receipt:
    token: str
    delivered: bool


@dataclass(frozen=True)
class Request:
    """`kind` is line, form, job or comment; or damaged, for one that arrived incomplete."""

    number: int
    objid: str
    kind: str
    stamp: int = 0  # the game's clock, which need not agree with ours
    age: int = 0
    role: str = ""
    after_loss: bool = False  # the relay dropped something of this player's just before
    job: str = ""
    room: str = ""
    room_name: str = ""
    company: frozenset[int] = frozenset()
    title: str = ""
    text: str = ""


Message = Hello | Pong | Profile | Sheet | Gone | Login | Players | Looked | Receipt | Request


def read(line: str, nonce: str) -> Message | None:
    """None for all else that the bot hears. Raises ValueError if the relay's line is garbled."""
    if not line.startswith(f"{nonce}|"):
        return None
    _, kind, *fields = map(_unescaped, line.rstrip().split("|"))
    whole = fields[-1:] == ["END"]
    try:
        if kind == "REQUEST":
            return _request(fields[:-1] if whole else fields[:3])
        if whole:
            return _READERS[kind](*fields[:-1])
    except (LookupError, TypeError, ValueError):
        pass
    raise ValueError("The relay sent a line that is cut short or garbled.")


def dbref(objid: str) -> int:
    return int(objid.partition(":")[0].removeprefix("#"))


def escape(text: str) -> str:
    """What gives `text` when a server evaluates it once."""
    text = _LOOSE_SPACE.sub("%b", _SPECIAL.sub(r"\\\g<0>", text))
    return text.replace("\n", "%r").replace("\t", "%t")


def hello(nonce: str) -> str:
    """It follows the login at once, and RhostMUSH drops a long line sent that early."""
    return f"+infbot/hello {nonce}"


def name_traits(traits: Iterable[str]) -> str:
    return f"+infbot/traits <{escape('|'.join(traits))}>"


def check(nonce: str) -> str:
    """Unlike `hello`, this leaves a running bot's nonce in force."""
    return f"+infbot/check {nonce}"


def ping(handled: int) -> str:
    return f"+infbot/ping {handled}"


def pull(handled: int) -> str:
    return f"+infbot/pull {handled}"


def list_players() -> str:
    return "+infbot/players"


def look(dbrefs: Iterable[int]) -> str:
    return f"+infbot/look {' '.join(map(str, dbrefs))}"


def say(handled: int, token: str, objid: str, escaped: str, *, staff_only: bool) -> str:
    return (
        f"+infbot/say {handled} {token} {objid} {'staff' if staff_only else 'anyone'} <{escaped}>"
    )


def job(handled: int, token: str, objid: str, step: str, escaped: str) -> str:
    return f"+infbot/job {handled} {token} {objid} {step} <{escaped}>"


def _unescaped(field: str) -> str:
    return re.sub("~[tnp]", lambda found: _UNESCAPED[found[0]], field)


def _dbrefs(field: str) -> frozenset[int]:
    return frozenset(map(int, re.findall(r"#(\d+)", field)))


def _hello(version: str, *fields: str) -> Hello:
    if version != VERSION:
        return Hello(version)
    server, commands, acknowledged, newest, letter, jobs, sheets, online = fields
    counts = int(acknowledged), int(newest)
    features = jobs == "1", sheets == "1"
    return Hello(version, server, commands.split(), *counts, letter, *features, _dbrefs(online))


def _sheet(objid: str, *ratings: str) -> Sheet:
    return Sheet(
        objid, [int(each) if re.fullmatch(r"-?\d{1,9}", each) else None for each in ratings]
    )


def _request(fields: Sequence[str]) -> Request:
    """A damaged one still has its number, so that the queue can move past it."""
    if len(fields) != _REQUEST_FIELDS:
        return Request(int(fields[0]), "".join(fields[2:3]), "damaged")
    number, now, objid, stamp, role, kind, lost, job, room, room_name, company, title, text = fields
    return Request(
        number=int(number),
        objid=objid,
        kind=kind,
        stamp=int(stamp),
        age=max(0, int(now) - int(stamp)),
        role=role,
        after_loss=lost == "1",
        job=job,
        room=room,
        room_name=room_name,
        company=_dbrefs(company),
        title=title,
        text=text,
    )


_READERS: dict[str, Callable[..., Message]] = {
    "HELLO": _hello,
    "PONG": lambda newest, stamp, online: Pong(int(newest), int(stamp), _dbrefs(online)),
    "PLAYER": lambda objid, name, role, account, on: Profile(objid, name, role, account, on == "1"),
    "SHEET": _sheet,
    "GONE": lambda who: Gone(dbref(who)),
    "LOGIN": lambda who: Login(dbref(who)),
    "PLAYERS": lambda everyone: Players(_dbrefs(everyone)),
    "LOOKED": Looked,
    "RECEIPT": lambda token, delivered: Receipt(token, delivered == "1"),
}
