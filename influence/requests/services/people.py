"""Keeps requests in step as people are renamed or stop being storytellers."""

from typing import Any

from influence.characters.models import Character
from influence.core import clock
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.requests.models import OPEN, Request, RequestEntry, RequestReader
from influence.text.marks import mention


def renamed(sender: Character, byline: str | None, **_: Any) -> None:
    Request.objects.filter(owner=sender).update(owner_name=sender.name)
    Request.objects.filter(assignee=sender).update(assignee_name=sender.name)
    RequestReader.objects.filter(character=sender).update(name=sender.name)
    if byline:
        RequestEntry.objects.filter(author_name=byline).update(author_name=sender.name)


def demoted(sender: Character, **_: Any) -> None:
    """Frees their requests, so that a player's reply reaches every storyteller again."""
    now, theirs = clock.now(), Request.objects.filter(assignee=sender)
    freed = list(theirs.filter(OPEN).values_list("pk", flat=True))
    theirs.update(assignee=None, assignee_name="")  # a closed one may be reopened
    did = f"Left for anyone, since {sender.name} is no longer a storyteller"
    RequestEntry.objects.bulk_create(
        RequestEntry(request_id=pk, at=now, private=True, action=did) for pk in freed
    )
    if freed:
        news = f"{sender.name} is no longer a storyteller. See {mention('+jobs/unassigned')}"
        notices.tell_storytellers(NoticeKind.REQUEST, news, now)
