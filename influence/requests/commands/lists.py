"""The switches that list, search and mark requests."""

from influence.core.actor import Actor
from influence.requests import screens
from influence.requests.commands.player import create, look, show_list
from influence.requests.commands.tables import desk_switch, switch
from influence.requests.services import browsing, buckets, pages
from influence.requests.services.browsing import Filter
from influence.text.arguments import as_number, number, split_optional
from influence.text.screens import Screen, reply
from influence.text.words import counted

_FILTER_WORDS: dict[str, Filter] = {
    "": "current",
    "active": "current",
    "open": "current",
    "all": "all",
    "mine": "mine",
    "new": "unread",
    "unread": "unread",
    "archived": "closed",
    "closed": "closed",
}


@desk_switch("all")
def list_all(actor: Actor, arguments: str, desk: bool) -> Screen:
    """+myjobs/all

    Lists open and closed requests alike, newest first.

    Example: +myjobs/all
    """
    return show_list(actor, "all", arguments, desk)


@desk_switch("archive", "closed", "old")
def list_closed(actor: Actor, arguments: str, desk: bool) -> Screen:
    """+myjobs/archive [<number>]

    Lists closed requests, or reads one.

    Example: +myjobs/archive
    """
    if as_number(arguments) is not None:
        return look(actor, arguments, desk)
    return show_list(actor, "closed", arguments, desk)


@desk_switch("new", "unread")
def list_unread(actor: Actor, arguments: str, desk: bool) -> Screen:
    """+myjobs/new

    Lists requests with something that you have not read.

    Example: +myjobs/new
    """
    if "=" in arguments:
        return create(actor, arguments, desk)
    return show_list(actor, "unread", arguments, desk)


@desk_switch("next")
def read_next(actor: Actor, arguments: str, desk: bool) -> Screen:
    """+myjob/next

    Reads the oldest request with something unread.

    Example: +myjob/next
    """
    reading = browsing.read_next(actor, desk=desk)
    return screens.request_screen(actor, reading) if reading else reply("Nothing is unread.")


@desk_switch("catchup")
def catch_up(actor: Actor, arguments: str, desk: bool) -> Screen:
    """+myjobs/catchup [<number>]

    Marks one request, or all, as read.

    Example: +myjobs/catchup
    """
    wanted = number(arguments, "the request") if arguments.lower() not in ("", "all") else None
    marked = browsing.catch_up(actor, wanted, desk=desk)
    return reply(f"Marked {counted(marked, 'request')} as read.")


@desk_switch("mine")
def list_mine(actor: Actor, arguments: str, desk: bool) -> Screen:
    """+jobs/mine

    Lists your own requests. For a storyteller, it lists those that they have taken.

    Example: +jobs/mine
    """
    return show_list(actor, "mine", arguments, desk)


@desk_switch("list", "filter", "active")
def list_filtered(actor: Actor, arguments: str, desk: bool) -> Screen:
    """+jobs/list [<bucket> [all]]

    Lists the open requests in one bucket, or all of them. In place of a bucket it takes all,
    active, mine, unread or archived.

    Example: +jobs/list REQ
    Example: +jobs/filter archived
    """
    typed, page = pages.split(arguments)
    typed = typed.lower().removeprefix("queue ")
    if typed in _FILTER_WORDS and not buckets.named(typed):
        return show_list(actor, _FILTER_WORDS[typed], f"page {page}", desk)
    bucket = typed if buckets.named(typed) else typed.removeprefix("all ").removesuffix(" all")
    which: Filter = "bucket" if bucket == typed else "bucket all"
    return show_list(actor, which, f"{bucket} page {page}", desk)


@desk_switch("search", "find")
def search(actor: Actor, arguments: str, desk: bool) -> Screen:
    """+myjobs/search <text>

    Finds requests, open or closed, whose title, filer, text or replies hold all of those words, in
    any order. Put a phrase in quotes.

    Example: +myjobs/search haven
    """
    field, value = split_optional(arguments, "=")
    if value and field.lower() == "submitter":
        return show_list(actor, "from", value, desk)
    return show_list(actor, "search", value if field.lower() == "title" else arguments, desk)


@switch("buckets", "categories")
def list_buckets(actor: Actor, arguments: str) -> Screen:
    """+request/buckets

    Names the buckets that a request can go in.

    Example: +request/buckets
    """
    return screens.buckets_screen()
