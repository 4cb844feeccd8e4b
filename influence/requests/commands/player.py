"""The switches that anyone may use: filing, reading, replying and closing."""

from influence.characters import pastes
from influence.core.actor import Actor
from influence.requests import screens
from influence.requests.commands.tables import desk_switch, number_and_rest, switch
from influence.requests.services import access, browsing, buckets, filing, pages, workflow
from influence.requests.services.browsing import Filter
from influence.text.arguments import UsageError, as_number, number, required, split_optional
from influence.text.marks import mention
from influence.text.screens import Screen, reply
from influence.text.words import listed

_TAKES_A_TERM = {
    "bucket": "a bucket",
    "bucket all": "a bucket",
    "from": "a character",
    "search": "the text to look for",
}


def title_and_text(arguments: str) -> tuple[str, str]:
    title, text = split_optional(arguments, "=")
    return title, required(text, "Give a title, then =, then what you are asking for.")


def show_list(actor: Actor, which: Filter, arguments: str, desk: bool) -> Screen:
    term, page = pages.split(arguments)
    if which in _TAKES_A_TERM:
        required(term, f"Give {_TAKES_A_TERM[which]}.")
    elif term:
        term, page = "", number(term, "the page")
    listing = browsing.listing(actor, which, term, page, desk=desk)
    return screens.listing_screen(actor, which, listing)


@desk_switch("", "view", "read")
def look(actor: Actor, arguments: str, desk: bool) -> Screen:
    """+request <title>=<text>
    +myjobs, +myjob <number>

    Files a request; lists yours, or reads one. The list holds those that are open, and closed
    ones until you have read how they ended. Add "page 2" to see more of anything long.

    A storyteller's +jobs lists everyone's open requests, newest first.

    Example: +request New haven=May Mack rent the flat over the pawn shop?
    Example: +request XP/Streetwise 3=I have 6 points saved.
    Example: +myjobs
    Example: +myjob 1
    """
    if "=" in arguments:
        return create(actor, arguments, desk)
    typed, page = pages.split(arguments)
    if not typed:
        return show_list(actor, "current", arguments, desk)
    if (wanted := as_number(typed)) is None:
        raise UsageError(
            "Give a request's number to read it, or <title>=<text> to file one. To find one by its "
            f"words or who filed it, use {mention('+myjobs/search <text>')}."
        )
    return screens.request_screen(actor, browsing.read(actor, wanted, page))


@switch("add", "comment")
def comment(actor: Actor, arguments: str) -> Screen:
    """+myjob/add <number>=<text>

    Adds to a request of yours. From a storyteller, on another's request, it is a private remark;
    the reply always says who can see it.

    Example: +myjob/add 1=Any night after Tuesday suits me.
    """
    wanted, text = number_and_rest(arguments, "your text")
    added = filing.add(actor, wanted, text, visibly=False)
    if isinstance(added, Screen):
        return added
    return (screens.remarked if added.handled else screens.replied)(actor, added)


@switch("reply", "respond", "followup", "mail")
def answer(actor: Actor, arguments: str) -> Screen:
    """+job/reply <number>=<text>

    Writes a reply that everyone on the request can see.

    Example: +job/reply 1=Thursday, then.
    """
    wanted, text = number_and_rest(arguments, "your reply")
    added = filing.add(actor, wanted, text, visibly=True)
    return added if isinstance(added, Screen) else screens.replied(actor, added)


@desk_switch("create", "submit")
def create(actor: Actor, arguments: str, desk: bool) -> Screen:
    """+request/create [<bucket>/]<title>=<text>

    Files a request, as the bare command does. A slash stays in the title unless a bucket's name
    comes before it.

    A storyteller's +job/create files a staff job, which they may handle themselves.

    Example: +request/create PLOT/The missing barge=Mack would like to look into it.
    """
    typed, text = title_and_text(arguments)
    bucket, title = buckets.split_title(typed)
    if desk and title == typed and buckets.split_title(text)[1]:  # <title>=<bucket>/<text>
        bucket, text = buckets.split_title(text)
    if not desk and (kind := filing.kind_claiming(actor, title, text)):
        return kind.file(actor, title, text)
    return screens.filed(actor, filing.file(actor, bucket, title, text, staff_job=desk))


@desk_switch("paste")
def paste(actor: Actor, arguments: str, desk: bool) -> Screen:
    """+request/paste <title or number>

    Takes a long text over many lines, ended by a lone dot. A title files a new request, and a
    number adds to that one, as /add does.

    Example: +request/paste Background
    Example: +myjob/paste 1
    """
    typed = _paste_target(arguments)
    if (wanted := as_number(typed)) is None:
        filing.checked_title(buckets.split_title(typed)[1])
        command = "+job" if desk else "+request"
        return pastes.begin(actor, f"{command}/create {typed}=", "the new request's text")
    if access.find(actor, wanted).handled:
        what = f"a private remark (for a reply, use {mention(f'+job/reply/paste {wanted}')})"
        return pastes.begin(actor, f"+job/discuss {wanted}=", what)
    return paste_reply(actor, typed)


@switch("reply/paste", "paste/reply")
def paste_reply(actor: Actor, arguments: str) -> Screen:
    """+job/reply/paste <number>

    Takes a long reply, which everyone on the request can see, over many lines.

    Example: +job/reply/paste 1
    """
    wanted = number(_paste_target(arguments), "the request")
    filing.require_writable(access.find(actor, wanted))
    return pastes.begin(actor, f"+job/reply {wanted}=", f"your reply to request {wanted}")


@switch("close", "cancel", "withdraw", "complete", "done")
def close(actor: Actor, arguments: str) -> Screen:
    """+myjob/close <number>[=<text>]

    Withdraws a request of yours. From a storyteller, it closes another's as done, and the player
    sees the text. Nothing is ever posted in public.

    Example: +myjob/cancel 1=Never mind, I found it.
    """
    return screens.ended(actor, workflow.close(actor, *number_and_rest(arguments)))


@switch("reopen", "undelete")
def reopen(actor: Actor, arguments: str) -> Screen:
    """+myjob/reopen <number>[=<text>]

    Opens a closed request again, with a fresh due date.

    Example: +myjob/reopen 2=One more question about this.
    """
    thread = workflow.reopen(actor, *number_and_rest(arguments))
    return screens.confirmed(thread.request, "Reopened", screens.audience(actor, thread))


@switch("cc", "addplayer", "addparticipant")
def add_participants(actor: Actor, arguments: str) -> Screen:
    """+myjob/cc <number>=<names>

    Lets others read and reply to a request. They see everything in it that you can.

    Example: +myjob/cc 1=Gina
    """
    thread = workflow.add_participants(actor, *number_and_rest(arguments, "who to add"))
    on_it = listed(party.name for party in thread.parties)
    return screens.amended(thread.request, f"can now be read by {on_it}")


@switch("uncc", "removeplayer", "removeparticipant")
def remove_participants(actor: Actor, arguments: str) -> Screen:
    """+myjob/uncc <number>=<names>

    Takes people off a request. Anyone who was added may take themselves off.

    Example: +myjob/uncc 1=Gina
    """
    wanted, typed = number_and_rest(arguments, "who to take off")
    typed = actor.name if typed.lower() == "me" else typed
    request, gone = workflow.remove_participants(actor, wanted, typed)
    if not gone:
        return reply(f"No one of that name is on request {request.number}, so nothing changed.")
    return screens.amended(request, f"no longer has {listed(gone, 'or')} on it")


def _paste_target(arguments: str) -> str:
    typed, text = split_optional(arguments, "=")
    if text:
        raise UsageError("Leave the text off this line. It goes on the lines that follow.")
    return required(typed, "Give a title, or a request's number.")
