"""The lines that pass between the bot and the relay. relay.mush is the other end.

The relay speaks only in answer, and starts each line with the nonce that came with the command.
It stores no nonce, so no one who can examine it can forge a line. To say that something waits, it
rings a bell, which anyone may forge, and which only makes the bot ask.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

VERSION = "2"
BELL = "INFLUENCE RELAY RINGS"
PULLED_AT_ONCE = 10
LOOKED_AT_ONCE = 20
NOTES_AT_ONCE = 25

_UNESCAPED = {"~t": "~", "~n": "\n", "~p": "|"}
_SPECIAL = re.compile(r"[\\%\[\]{}(),;#$^]")
# Servers squeeze runs of spaces, and trim them from either end of an argument.
_LOOSE_SPACE = re.compile(r"\A | \Z|(?<= ) ")
_NOSPOOF_TAG = re.compile(r"\A\[[^|]*\] ")
# Some sheets keep a temporary change after the rating, as in 4.-1.
_RATING = re.compile(r"(-?\d{1,9})(?:\.-?\d+)?")
_REQUEST_FIELDS = 13


@dataclass(frozen=True)
class Hello:
    """`names` has those of our commands that the relay offers, each with what it is called."""

    version: str
    server: str = ""
    names: Mapping[str, str] = field(default_factory=dict)
    acknowledged: int = 0
    newest: int = 0
    last_letter: str = ""
    has_jobs: bool = False
    has_notes: bool = False  # whether GAME.NOTES is set
    online: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Survey:
    """What the relay finds in the game. The readers are names of its attributes, or empty."""

    notes_reader: str
    note_reader: str
    sheet_reader: str
    traits: Sequence[str]
    bucket: str
    sees_jobs: bool
    unhooked: Sequence[str]
    has_queue: bool
    comes_first: bool  # our commands are matched before those of players' objects
    clashes: Sequence[str]
    has_own_poster: bool
    boards: Sequence[str]


@dataclass(frozen=True)
class Bell:
    pass


@dataclass(frozen=True)
class Pong:
    newest: int
    stamp: int
    online: frozenset[int]


@dataclass(frozen=True)
class Pulled:
    newest: int


@dataclass(frozen=True)
class Profile:
    objid: str
    name: str
    role: str
    account: str
    online: bool


@dataclass(frozen=True)
class Sheet:
    """Ratings are in the order of the traits that were asked for. None is unknown.

    `unreadable` has the positions at which the game gave something, but not a rating.
    """

    objid: str
    ratings: Sequence[int | None]
    unreadable: Sequence[int] = ()


@dataclass(frozen=True)
class Notebook:
    """`digest` changes whenever any of the player's notes does."""

    objid: str
    digest: str
    count: int


@dataclass(frozen=True)
class Note:
    objid: str
    key: str
    approver: str  # empty if it is not approved
    category: str
    title: str
    text: str


@dataclass(frozen=True)
class Noted:
    pass


@dataclass(frozen=True)
class Gone:
    dbref: int


@dataclass(frozen=True)
class Logins:
    dbrefs: frozenset[int]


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
    """Something that a player or staff did, from the relay's queue.

    `kind` is line or form; for one of the game's jobs it is job, comment, reply, denial or view;
    and it is damaged for one that arrived incomplete.
    """

    number: int
    objid: str
    kind: str
    stamp: int = 0  # the game's clock, which need not agree with ours
    age: int = 0
    role: str = ""
    after_loss: bool = False  # the relay dropped something of this player's just before
    job: str = ""
    job_number: int | None = None
    room: str = ""
    room_name: str = ""
    company: frozenset[int] = frozenset()
    title: str = ""
    text: str = ""


Message = (
    Hello
    | Survey
    | Bell
    | Pong
    | Pulled
    | Profile
    | Sheet
    | Notebook
    | Note
    | Noted
    | Gone
    | Logins
    | Players
    | Looked
    | Receipt
    | Request
)


def read(line: str, nonce: str) -> Message | None:
    """None for all else that the bot hears. Raises ValueError if the relay's line is garbled."""
    line = _NOSPOOF_TAG.sub("", line.rstrip())
    if line == BELL:
        return Bell()
    if not line.startswith(f"{nonce}|"):
        return None
    _, kind, *fields = map(_unescaped, line.split("|"))
    whole = fields[-1:] == ["END"]
    try:
        if kind == "REQUEST":
            return _request(fields[:-1] if whole else fields[:3])
        if whole:
            return _READERS[kind](*fields[:-1])
        if kind == "NOTE":  # one that fills the server's buffer loses only its last words
            return _note(*fields[:3])
    except (LookupError, TypeError, ValueError):
        pass
    raise ValueError("The relay sent a line that is cut short or garbled.")


def dbref(objid: str) -> int:
    return int(objid.partition(":")[0].removeprefix("#"))


def escape(text: str) -> str:
    """What gives `text` when a server evaluates it once."""
    text = _LOOSE_SPACE.sub("%b", _SPECIAL.sub(r"\\\g<0>", text))
    return text.replace("\n", "%r").replace("\t", "%t")


def addressed(command: str, nonce: str) -> str:
    """The line to send for one of the commands below."""
    verb, space, rest = command.partition(" ")
    return f"+infbot/{verb} {nonce}{space}{rest}"


# The relay of 0.2.0 answers these two as well, which is how it is told apart.
HELLO = "hello"
CHECK = "check"  # unlike hello, this changes nothing

SURVEY = "survey"
LIST_PLAYERS = "players"


def use(notes: str, sheets: str, silence: int, traits: Iterable[str]) -> str:
    """Chooses the ready readers. Staff are told once the bot has been silent for that long."""
    return f"use 0 {notes} {sheets} {silence} <{escape('|'.join(traits))}>"


def ping(answered: int) -> str:
    return f"ping {answered}"


def pull(answered: int, handled: int) -> str:
    return f"pull {answered} {handled}"


def look(dbrefs: Iterable[int]) -> str:
    return f"look 0 {' '.join(map(str, dbrefs))}"


def notes(objid: str, already_read: int) -> str:
    return f"notes 0 {dbref(objid)} {already_read + 1}"


def letter(step: str, answered: int, token: str, objid: str, escaped: str, readers: str) -> str:
    return f"{step} {answered} {token} {objid} {readers} <{escaped}>"


def _unescaped(field: str) -> str:
    return re.sub("~[tnp]", lambda found: _UNESCAPED[found[0]], field)


def _dbrefs(field: str) -> frozenset[int]:
    return frozenset(map(int, re.findall(r"#(\d+)", field)))


def _items(field: str) -> list[str]:
    return [item.strip() for item in field.split("|") if item.strip()]


def _hello(version: str, *fields: str) -> Hello:
    if version != VERSION:
        return Hello(version)
    server, names, acknowledged, newest, letter, jobs, notes, online = fields
    called = dict(each.split(":") for each in names.split())
    counts = int(acknowledged), int(newest)
    features = jobs == "1", notes == "1"
    return Hello(version, server, called, *counts, letter, *features, _dbrefs(online))


def _survey(*fields: str) -> Survey:
    notes, note, sheet, traits, bucket, jobs, unhooked, *rest = fields
    queue, first, clashes, poster, boards = rest
    return Survey(
        notes_reader=notes,
        note_reader=note,
        sheet_reader=sheet,
        traits=_items(traits),
        bucket=bucket,
        sees_jobs=jobs == "1",
        unhooked=unhooked.split(),
        has_queue=queue == "1",
        comes_first=first == "1",
        clashes=clashes.split(),
        has_own_poster=poster == "1",
        boards=_items(boards),
    )


def _profile(objid: str, name: str, role: str, account: str, online: str) -> Profile:
    dbref(objid)  # one that is not an id is garbled
    return Profile(objid, name, role, account, online == "1")


def _sheet(objid: str, *fields: str) -> Sheet:
    ratings = list(map(_rating, fields))
    unreadable = [n for n, each in enumerate(fields) if each.strip() and ratings[n] is None]
    return Sheet(objid, ratings, tuple(unreadable))


def _rating(field: str) -> int | None:
    """Several add up, as Contacts (Police) and Contacts (Media) do."""
    found = [_RATING.fullmatch(each) for each in field.split()]
    return sum(int(each[1]) for each in found if each) if found and all(found) else None


def _note(objid: str, key: str, record: str) -> Note:
    """A record that is not laid out as the manual says is an unapproved note with no title."""
    parts = record.split("|", 3)
    approver, category, title, text = parts if len(parts) == 4 else ("", "", "", record)
    approver = approver.strip()
    if approver == "0" or approver.startswith("#-"):
        approver = ""
    return Note(objid, key, approver, category.strip(), title.strip(), text)


def _request(fields: Sequence[str]) -> Request:
    """A damaged one still has its number, so that the queue can move past it."""
    if len(fields) != _REQUEST_FIELDS:
        return Request(int(fields[0]), "".join(fields[2:3]), "damaged")
    number, now, objid, stamp, role, kind, lost, job, room, room_name, company, title, text = fields
    job, _, job_number = job.partition(" ")
    return Request(
        number=int(number),
        objid=objid,
        kind=kind,
        stamp=int(stamp),
        age=max(0, int(now) - int(stamp)),
        role=role,
        after_loss=lost == "1",
        job=job,
        job_number=int(job_number) if job_number.isdecimal() else None,
        room=room,
        room_name=room_name,
        company=_dbrefs(company),
        title=title,
        text=text,
    )


_READERS: dict[str, Callable[..., Message]] = {
    "HELLO": _hello,
    "SURVEY": _survey,
    "PONG": lambda newest, stamp, online: Pong(int(newest), int(stamp), _dbrefs(online)),
    "PULLED": lambda newest: Pulled(int(newest)),
    "PLAYER": _profile,
    "SHEET": _sheet,
    "NOTEBOOK": lambda objid, digest, count: Notebook(objid, digest, int(count)),
    "NOTE": _note,
    "NOTED": Noted,
    "GONE": lambda who: Gone(dbref(who)),
    "LOGINS": lambda who: Logins(_dbrefs(who)),
    "PLAYERS": lambda everyone: Players(_dbrefs(everyone)),
    "LOOKED": lambda newest: Looked(),
    "RECEIPT": lambda token, delivered: Receipt(token, delivered == "1"),
}
