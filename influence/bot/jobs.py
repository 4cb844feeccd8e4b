"""Submissions that were filed in the game's own jobs system."""

from datetime import datetime

from django.db import transaction

from influence.actor import Actor
from influence.bot import forms, post, wire
from influence.bot.models import Letter, RelayedJob, SoftcodePlayer
from influence.cycles.services import cycles, orders
from influence.text.escapes import printable
from influence.text.screens import Screen, hint, reply

_TITLE_CUT = 30
_CORRECTING = "To correct it, add the whole form to this job as a new comment."


def take(player: SoftcodePlayer, actor: Actor, request: wire.Request) -> Screen | None:
    """The reply to a form, or None for a job or comment that is not one."""
    text = printable(request.text).strip()
    if request.kind == "comment":
        job = RelayedJob.objects.filter(objid=request.job, player=player, closed=False).first()
        if job is None or not forms.is_in(text):
            return None
        return _comment(job, forms.submit(actor, job.title, text), actor.now)

    title = whole_title(printable(request.title).strip(), actor.name)
    if not forms.claims(title, text):
        if request.job:
            post.write_to_job(request.job, Letter.Step.RELEASE, reply("Not a form."), actor.now)
        return None
    screen = forms.submit(actor, title, text)
    if not request.job:
        return screen
    new = {"player": player, "title": title, "cycle_number": _open_number()}
    job, _ = RelayedJob.objects.get_or_create(objid=request.job, defaults=new)
    return _comment(job, screen, actor.now)


def whole_title(title: str, name: str) -> str:
    """Puts back the end of "Alexandria Montgomery Influenc"."""
    if len(title) < _TITLE_CUT - 1:  # a cut may have fallen just after a space
        return title
    usual = orders.request_title(name)
    if usual.lower().startswith(title.lower()):
        return usual
    ending = orders.request_title("")
    for length in range(len(ending), 1, -1):
        if title.lower().endswith(ending[:length].lower()):
            return title + ending[length:]
    return title


@transaction.atomic
def close_one(now: datetime) -> bool:
    """Whether there was a job left to close. It gets a pointer, and never a result."""
    published = cycles.latest_published()
    due = RelayedJob.objects.filter(
        closed=False, cycle_number__lte=published.pk if published else 0
    )
    job = due.order_by("pk").first()
    if job is None:
        return False
    number = job.cycle_number
    pointer = reply(f"Cycle {number} is published. Read your report: +influence/report {number}")
    post.write_to_job(job.objid, Letter.Step.CLOSE, pointer, now)
    job.closed = True
    job.save()
    return True


def _comment(job: RelayedJob, screen: Screen, now: datetime) -> Screen:
    if not screen.refused:
        job.cycle_number = _open_number()
        job.save()
    advice = [hint(_CORRECTING)] if screen.refused else []
    comment = Screen([*screen.blocks, *advice], screen.title)
    post.write_to_job(job.objid, Letter.Step.COMMENT, comment, now)
    return screen


def _open_number() -> int:
    cycle = cycles.open_or_none()
    return cycle.number if cycle else 1
