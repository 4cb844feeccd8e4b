"""Adding to a request's history, with the unread marks and notices that follow."""

from collections.abc import Sequence

from django.db.models import Count, OuterRef, QuerySet, Subquery

from influence.characters.models import Character
from influence.core import limits
from influence.core.actor import Actor, Role
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.requests.models import Request, RequestEntry, RequestReader
from influence.requests.services import access
from influence.requests.services.access import Thread
from influence.text.marks import mention, named
from influence.text.names import quoted


def numbered(thread: Thread) -> QuerySet[RequestEntry]:
    """Returns the entries that this reader may see, latest first, each with a `number`.

    Private entries are counted apart, so that the player sees no gap.
    """
    rows = RequestEntry.objects.filter(request=thread.request)
    rows = rows if thread.handled else rows.filter(private=False)
    earlier = rows.filter(private=OuterRef("private"), pk__lte=OuterRef("pk"))
    counted = earlier.order_by().values("private").annotate(n=Count("pk")).values("n")
    return rows.annotate(number=Subquery(counted)).order_by("-pk")


def label(entry: RequestEntry) -> str:
    """What to type for an entry that came from `numbered`: "2", or "p2" for a private one."""
    return f"{'p' * entry.private}{entry.number}"  # type: ignore[attr-defined]


def add_visible(
    actor: Actor, thread: Thread, action: str, text: str, news: str, *, fixed: bool = False
) -> None:
    """`news` completes the notice "<name> ... request 12"."""
    request = thread.request
    _add(actor, request, action, text, private=False, fixed=fixed)
    others = RequestReader.objects.filter(request=request).exclude(character_id=actor.id)
    others.update(unread=True, current=True)
    parties = [party.character_id for party in thread.parties]
    notice = announcement(actor, news, request, "+myjob")
    notices.send(NoticeKind.REQUEST, ((pk, notice) for pk in parties if pk != actor.id), actor.now)
    if request.assignee_id is None and not thread.handled:
        tell_storytellers(actor, request, news, parties)
    elif request.assignee_id not in parties:
        tell_assignee(actor, request, news)


def add_private(actor: Actor, thread: Thread, text: str) -> None:
    request = thread.request
    _add(actor, request, "remarked", text, private=True)
    others = RequestReader.objects.filter(request=request).exclude(character_id=actor.id)
    others.update(unread_remarks=True)
    tell_assignee(actor, request, "left a private remark on")


def add_housekeeping(actor: Actor, request: Request, action: str, text: str = "") -> None:
    """A line of history for storytellers, which flags nothing as unread."""
    _add(actor, request, action, text, private=True, fixed=True)


def tell_storytellers(actor: Actor, request: Request, news: str, parties: Sequence[int]) -> None:
    """Leaves out the parties, and any storyteller from whom the request is hidden."""
    staff = Character.objects.filter(last_role__gte=Role.STORYTELLER) if request.kind else ()
    desks = (Actor(each.pk, each.name, Role(each.last_role), actor.now) for each in staff)
    untold = [desk.id for desk in desks if not access.unhidden(desk, [request])]
    notice = announcement(actor, news, request, "+job")
    notices.tell_storytellers(NoticeKind.REQUEST, notice, actor.now, but=[*parties, *untold])


def tell_assignee(actor: Actor, request: Request, news: str) -> None:
    if request.assignee_id is not None and request.assignee_id != actor.id:
        letter = (request.assignee_id, announcement(actor, news, request, "+job"))
        notices.send(NoticeKind.REQUEST, [letter], actor.now, Role.STORYTELLER)


def announcement(actor: Actor, news: str, request: Request, command: str) -> str:
    return (
        f"{named(actor.name)} {news} request {request.number}, {quoted(request.title)}. "
        f"Read it with {mention(f'{command} {request.number}')}."
    )


def _add(
    actor: Actor, request: Request, action: str, text: str, *, private: bool, fixed: bool = False
) -> None:
    RequestEntry.objects.create(
        request=request,
        at=actor.now,
        author_name=actor.name,
        private=private,
        fixed=fixed,
        action=action,
        text=limits.within(text, limits.TEXT_LENGTH, "The text"),
    )
