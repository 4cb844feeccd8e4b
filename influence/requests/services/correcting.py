"""Putting a request's history right: taking words back, showing a remark, and merging two."""

from dataclasses import dataclass

from django.db import transaction

from influence.core import limits
from influence.core.actor import Actor
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.requests.models import Request, RequestEntry, RequestReader
from influence.requests.services import access, entries, filing, workflow
from influence.requests.services.access import Thread
from influence.text.marks import mention


@dataclass(frozen=True)
class Retracted:
    request: Request
    old_text: str
    read_by: list[str]  # for a player, their fellow players and "a storyteller"


@transaction.atomic
def retract(actor: Actor, number: int, label: str, text: str) -> Retracted:
    """Withdraws an entry, or with `text` replaces it. With no label it is the actor's latest."""
    thread = access.find(actor, number, lock=True)
    request, entry = thread.request, _entry(actor, thread, label)
    if entry.author_name != actor.name and not thread.handled:
        raise Refusal(f"Only {entry.author_name} or a storyteller can do that.", code="forbidden")
    others = [r for r in thread.readers if r.name not in (actor.name, entry.author_name)]
    parties = [r for r in others if r.party and not entry.private]
    read = [r for r in others if (r in parties or not r.party) and _has_read(r, entry)]
    RequestEntry.objects.filter(pk=entry.pk).update(
        text=limits.within(text, limits.TEXT_LENGTH, "The text"), retracted=True
    )
    if not entry.private:
        did = f"took back #{entries.label(entry)}, which said"
        entries.add_housekeeping(actor, request, did, entry.text)
        # Its author is told too, if these were another's words.
        told = [r for r in thread.parties if r in read or r.name == entry.author_name != actor.name]
        news = entries.announcement(actor, "took back words in", request, "+myjob")
        notices.send(NoticeKind.REQUEST, ((r.character_id, news) for r in told), actor.now)
        if text:
            ids = [reader.pk for reader in others]
            RequestReader.objects.filter(pk__in=ids).update(unread=True, current=True)
    names = (r.name if r.party or thread.handled else "a storyteller" for r in read)
    return Retracted(request, entry.text, list(dict.fromkeys(names)))


@transaction.atomic
def share(actor: Actor, number: int, label: str) -> tuple[Thread, str]:
    """Makes a private remark into a reply. With no label it is the actor's latest remark."""
    thread = access.find_handled(actor, number)
    entry = _entry(actor, thread, label, private=True)
    RequestEntry.objects.filter(pk=entry.pk).update(
        text="", action="remarked, and showed that to the player"
    )
    if entry.author_name == actor.name:
        filing.reply(actor, number, entry.text)
    else:
        did = f"passed on a remark by {entry.author_name}"
        entries.add_visible(actor, thread, did, entry.text, "replied to")
    return thread, entry.text


@transaction.atomic
def merge(actor: Actor, number: int, into: int) -> tuple[Thread, Thread, bool]:
    """Copies one request into another, and closes it. Also returns whether the copy is private.

    No one gains sight of anything: the copy is private unless all who would see it already could.
    """
    source, target = access.find_handled(actor, number), access.find_handled(actor, into)
    old, new = source.request, target.request
    if old.pk == new.pk or old.kind or new.kind or not (old.is_open and new.is_open):
        raise Refusal("Give two different open requests. Submissions and queries cannot be merged.")
    had, has = ({party.character_id for party in each.parties} for each in (source, target))
    private = not has <= had
    first = RequestEntry(at=old.created, author_name=old.owner_name, action="filed", text=old.text)
    written = RequestEntry.objects.filter(request=old).exclude(text="").order_by("pk")
    # A remark could be about the request's owner, who may handle the other request.
    written = written if old.owner_id == new.owner_id else written.filter(private=False)
    RequestEntry.objects.bulk_create(
        RequestEntry(
            request=new,
            at=each.at,
            author_name=each.author_name,
            private=each.private or private,
            action=f"{each.action} (from request {old.number})",
            text=each.text,
            fixed=each.fixed,
        )
        for each in (first, *written)
    )
    if private:
        entries.tell_assignee(actor, new, "merged another request into")
    else:
        did = f"merged request {old.number} into"
        entries.add_visible(actor, target, f"{did} this", "", did)
    where = f"request {new.number}" if had <= has else "another request on the same matter"
    workflow.close(actor, number, f"This goes on in {where}.")
    return source, target, private


def _entry(actor: Actor, thread: Thread, label: str, *, private: bool = False) -> RequestEntry:
    wanted = label.lower().removeprefix("#")
    if private and wanted.isdecimal():
        wanted = f"p{wanted}"
    for entry in entries.numbered(thread):
        is_meant = entries.label(entry) == wanted if wanted else entry.author_name == actor.name
        if is_meant and entry.author_name and not entry.fixed and entry.private >= private:
            if entry.text:
                return entry
            if entry.retracted or private:
                break  # so that the same line sent twice does not take the one before
    what = "private remark" if private else "entry"
    raise Refusal(
        f"Request {thread.request.number} has no such {what}, or it is gone already. "
        f"{mention(f'+job {thread.request.number}')} shows each one's number.",
        code="not-found",
    )


def _has_read(reader: RequestReader, entry: RequestEntry) -> bool:
    if reader.read_through is None:  # they have never opened it, or last did before 0.3
        return not reader.unread
    return entry.pk <= reader.read_through
