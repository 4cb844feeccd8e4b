"""The switches for storytellers."""

from influence.core.actor import Actor, Role
from influence.requests import screens
from influence.requests.commands.player import show_list
from influence.requests.commands.tables import number_and_rest, switch
from influence.requests.models import Request
from influence.requests.services import filing, workflow
from influence.requests.services.access import Thread
from influence.text.arguments import split
from influence.text.screens import Screen
from influence.text.words import listed


@switch("discuss", "remark", "private", role=Role.STORYTELLER)
def remark(actor: Actor, arguments: str) -> Screen:
    """+job/discuss <number>=<text>

    Adds a private remark. The player sees no trace of it: no flag, count, time or search hit.

    Example: +job/discuss 1=This touches the Sheriff's plot.
    """
    return screens.remarked(actor, filing.remark(actor, *number_and_rest(arguments, "the remark")))


@switch("approve", role=Role.STORYTELLER)
def approve(actor: Actor, arguments: str) -> Screen:
    """+job/approve <number>[=<text>]

    Closes a request with a yes. The player sees the text.

    Example: +job/approve 1=The flat is yours.
    """
    wanted, text = number_and_rest(arguments)
    return screens.ended(actor, workflow.decide(actor, wanted, Request.Status.APPROVED, text))


@switch("deny", "reject", role=Role.STORYTELLER)
def deny(actor: Actor, arguments: str) -> Screen:
    """+job/deny <number>[=<text>]

    Closes a request with a no. The player sees the text.

    Example: +job/deny 1=Not with Resources 1.
    """
    wanted, text = number_and_rest(arguments)
    return screens.ended(actor, workflow.decide(actor, wanted, Request.Status.DENIED, text))


@switch("claim", "handle", "take", "open", role=Role.STORYTELLER)
def claim(actor: Actor, arguments: str) -> Screen:
    """+job/claim <number>

    Takes a request. From then on, its replies are announced to you and no other storyteller.

    Example: +job/claim 1
    """
    return _assigned(workflow.assign(actor, number_and_rest(arguments)[0], "me"))


@switch("assign", "reassign", role=Role.STORYTELLER)
def assign(actor: Actor, arguments: str) -> Screen:
    """+job/assign <number>=<storyteller or none>

    Hands a request to a storyteller, or to no one.

    Example: +job/assign 1=Storyteller
    Example: +job/assign 1=none
    """
    return _assigned(workflow.assign(actor, *number_and_rest(arguments, "a storyteller or none")))


@switch("unclaim", "unassign", role=Role.STORYTELLER)
def unclaim(actor: Actor, arguments: str) -> Screen:
    """+job/unclaim <number>

    Leaves a request for any storyteller to take.

    Example: +job/unclaim 1
    """
    return _assigned(workflow.assign(actor, number_and_rest(arguments)[0], "none"))


@switch("status", "set", role=Role.STORYTELLER)
def status(actor: Actor, arguments: str) -> Screen:
    """+job/status <number>=<new, open, hold or done>

    Sets the status that the player sees.

    Example: +job/status 1=hold
    """
    request = workflow.set_status(actor, *number_and_rest(arguments, "the status")).request
    return screens.amended(request, f"is now {Request.Status(request.status).label.lower()}")


@switch("due", role=Role.STORYTELLER)
def due(actor: Actor, arguments: str) -> Screen:
    """+job/due <number>=<date, days or none>

    Sets the day by whose end a request should be answered.

    Example: +job/due 1=10d
    Example: +job/due 1=March 15
    Example: +job/due 1=none
    """
    request = workflow.set_due(actor, *number_and_rest(arguments, "a date, days or none")).request
    now_true = f"is due at {screens.moment(request.due)}" if request.due else "has no due date"
    return screens.amended(request, now_true)


@switch("move", "trans", "transfer", "cat", "category", role=Role.STORYTELLER)
def move(actor: Actor, arguments: str) -> Screen:
    """+job/move <number>=<bucket>

    Moves a request to another bucket.

    Example: +job/move 1=PLOT
    """
    request = workflow.move(actor, *number_and_rest(arguments, "the bucket")).request
    return screens.amended(request, f"is now in {request.bucket}")


@switch("title", "name", "rename", role=Role.STORYTELLER)
def retitle(actor: Actor, arguments: str) -> Screen:
    """+job/title <number>=<title>

    Changes a request's title, for the player too.

    Example: +job/title 1=Haven on Canal Street
    """
    request = workflow.retitle(actor, *number_and_rest(arguments, "the new title")).request
    return screens.confirmed(request, "Retitled", "Everyone on it sees the new title.")


@switch("query", "ask", role=Role.STORYTELLER)
def ask(actor: Actor, arguments: str) -> Screen:
    """+job/query <names>/<title>=<text>

    Puts a question to players, as a staff job that they can read and reply to.

    Example: +job/query Mack, Gina/Friday's scene=Can you both make it?
    """
    missing = "Give the names, then /, the title, then =, and the question."
    left, right = split(arguments, "=", missing)
    if "/" in left:
        (names, title), text = split(left, "/", missing), right
    else:
        names, (title, text) = left, split(right, "/", missing)
    thread = workflow.ask(actor, names, title, text)
    asked = listed(party.name for party in thread.parties)
    return screens.confirmed(thread.request, "Filed", f"It can be read by {asked}.")


@switch("from", "who", role=Role.STORYTELLER)
def list_from(actor: Actor, arguments: str) -> Screen:
    """+jobs/from <character>

    Lists every request that a character has filed.

    Example: +jobs/from Mack
    """
    return show_list(actor, "from", arguments, desk=True)


@switch("overdue", "late", role=Role.STORYTELLER)
def list_overdue(actor: Actor, arguments: str) -> Screen:
    """+jobs/overdue

    Lists open requests that are past their due date, the longest overdue first.

    Example: +jobs/overdue
    """
    return show_list(actor, "overdue", arguments, desk=True)


@switch("unassigned", "unclaimed", role=Role.STORYTELLER)
def list_unassigned(actor: Actor, arguments: str) -> Screen:
    """+jobs/unassigned

    Lists open requests that no storyteller has taken.

    Example: +jobs/unassigned
    """
    return show_list(actor, "unassigned", arguments, desk=True)


def _assigned(thread: Thread) -> Screen:
    request = thread.request
    return screens.amended(request, f"is now with {request.assignee_name or 'no one'}")
