"""The switches that put a request's history right."""

import re

from influence.core.actor import Actor, Role
from influence.requests import screens
from influence.requests.commands.tables import number_and_rest, switch
from influence.requests.services import correcting
from influence.text.arguments import number
from influence.text.screens import Quote, Screen, reply

_ENTRY_AND_TEXT = re.compile(r"(?:(#?p?[0-9]{1,6})\s*(?:=|$))?(.*)", re.IGNORECASE | re.DOTALL)


@switch("retract", "unsay")
def retract(actor: Actor, arguments: str) -> Screen:
    """+job/retract <number>[=<entry>][=<new text>]

    Withdraws or replaces a reply, and says whether it had been read. It means your latest, unless
    you give the entry's number from the history. A storyteller can take back anyone's.

    Storytellers can still read the old words. A roll cannot be taken back.

    Example: +job/retract 1=Any night after Wednesday, I mean.
    Example: +job/retract 1=1
    """
    wanted, rest = number_and_rest(arguments)
    parts = _ENTRY_AND_TEXT.fullmatch(rest)
    assert parts is not None
    return screens.retracted(correcting.retract(actor, wanted, parts[1] or "", parts[2].strip()))


@switch("share", "publish", role=Role.STORYTELLER)
def share(actor: Actor, arguments: str) -> Screen:
    """+job/share <number>[=<entry>]

    Shows a private remark to the player, as a reply. It means your latest, unless you give the
    remark's number from the history.

    Example: +job/share 1
    """
    thread, text = correcting.share(actor, *number_and_rest(arguments))
    return reply(*screens.replied(actor, thread).blocks, Quote(text))


@switch("merge", role=Role.STORYTELLER)
def merge(actor: Actor, arguments: str) -> Screen:
    """+job/merge <number>=<number>

    Copies the first request's words into the second, and closes the first. If someone on the
    second could not read the first, the copy is private.

    Example: +job/merge 3=1
    """
    first, second = number_and_rest(arguments, "the request to merge it into")
    return screens.merged(*correcting.merge(actor, first, number(second, "the second request")))
