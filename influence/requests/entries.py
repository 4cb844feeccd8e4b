"""Adding to a request's history, with the unread marks and notices that follow."""

from influence import limits
from influence.actor import Actor, Role
from influence.characters import notices
from influence.requests.access import Thread
from influence.requests.models import Request, RequestEntry, RequestReader
from influence.text.names import quoted


def add_visible(actor: Actor, thread: Thread, action: str, text: str, news: str) -> None:
    """`news` completes the notice "<name> ... request 12"."""
    request = thread.request
    _add(actor, request, action, text, private=False)
    others = RequestReader.objects.filter(request=request).exclude(character_id=actor.id)
    others.update(unread=True, current=True)
    parties = [party.character_id for party in thread.parties]
    notice = announcement(actor, news, request, "+myjob")
    notices.send(((pk, notice) for pk in parties if pk != actor.id), actor.now)
    if request.assignee_id is None and not thread.handled:
        notice = announcement(actor, news, request, "+job")
        notices.tell_storytellers(notice, actor.now, but=parties)
    elif request.assignee_id not in parties:
        tell_assignee(actor, request, news)


def add_private(actor: Actor, thread: Thread, text: str) -> None:
    request = thread.request
    _add(actor, request, "remarked", text, private=True)
    others = RequestReader.objects.filter(request=request).exclude(character_id=actor.id)
    others.update(unread_remarks=True)
    tell_assignee(actor, request, "left a private remark on")


def add_housekeeping(actor: Actor, request: Request, action: str) -> None:
    """A line of history for storytellers, which flags nothing as unread."""
    _add(actor, request, action, "", private=True)


def tell_assignee(actor: Actor, request: Request, news: str) -> None:
    if request.assignee_id is not None and request.assignee_id != actor.id:
        letter = (request.assignee_id, announcement(actor, news, request, "+job"))
        notices.send([letter], actor.now, Role.STORYTELLER)


def announcement(actor: Actor, news: str, request: Request, command: str) -> str:
    return (
        f"{actor.name} {news} request {request.pk}, {quoted(request.title)}. "
        f"Read it with {command} {request.pk}."
    )


def _add(actor: Actor, request: Request, action: str, text: str, *, private: bool) -> None:
    RequestEntry.objects.create(
        request=request,
        at=actor.now,
        author_name=actor.name,
        private=private,
        action=action,
        text=limits.within(text, limits.TEXT_LENGTH, "The text"),
    )
