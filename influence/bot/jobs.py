"""Keeps each submission in step with its job in the game's own system.

Royalty can examine any job, so the relay blanks what is written in ours. The words are kept in
our request, and are shown to whoever may read that when they read the job.
"""

import re
from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from influence.bot import forms, post, wire
from influence.bot.models import Letter, RelayedJob, SoftcodePlayer
from influence.core import wayin
from influence.core.actor import Actor, Role
from influence.cycles.windows.models import Submission
from influence.cycles.windows.services import cycles, orders
from influence.errors import Refusal
from influence.requests import screens
from influence.requests.models import OPEN, Request, RequestEntry
from influence.requests.services import access, browsing, filing, numbering, workflow
from influence.text.escapes import printable
from influence.text.marks import mention
from influence.text.screens import Quote, Screen, Text, hint, reply

Step = Letter.Step

_TITLE_CUT = 30
# The text of a job that we asked the game to open, with the request that it is for.
_OPENED = re.compile(r"influence:(\d{1,9})")


def keep(player: SoftcodePlayer, request: wire.Request) -> None:
    """Stores a new job's words before anything can fail, since the game no longer has them."""
    text = printable(request.text).strip()
    if request.kind == "job" and not _OPENED.fullmatch(text):
        title = whole_title(printable(request.title).strip(), player.character.name)
        _record(player, request, title, text)


def take(player: SoftcodePlayer, actor: Actor, request: wire.Request) -> Screen | None:
    """Carries out something that was done to a job, and returns the reply, if any."""
    text = printable(request.text).strip()
    if request.kind == "job" and (opened := _OPENED.fullmatch(text)):
        return _opened(player, actor, request, int(opened[1]))
    job = RelayedJob.objects.filter(objid=request.job, closed=False).first()
    if job is None:
        gone = Text("That job is not a live submission, so this was not added:", "warn")
        return reply(gone, Quote(text)) if request.kind in ("comment", "reply") else None
    _renumber(job, request.job_number)
    match request.kind:
        case "job":
            return _filed(job, actor, printable(request.title))
        case "view":
            return _shown(job, actor)
        case "denial":
            return _denied(job, actor, text)
    return _commented(job, actor, text, is_reply=request.kind == "reply")


@transaction.atomic
def keep_up(now: datetime) -> bool:
    """Makes the next change that a job is owed, and returns whether there was one."""
    live = RelayedJob.objects.filter(closed=False).select_related("request").order_by("pk")
    published = cycles.latest_published()
    unread = RequestEntry.objects.filter(
        request=OuterRef("request"), private=False, pk__gt=OuterRef("last_entry")
    )
    over = Q(request__closed__isnull=False) | Q(
        request=None, cycle_number__lte=published.pk if published else 0
    )
    if job := live.filter(over).first():
        _close(job, _last_word(job), now)
    elif job := live.filter(Exists(unread), objid__isnull=False).first():
        _catch_up(job)
        post.write_to_job(str(job.objid), Step.COMMENT, "There is a new reply.", now)
    else:
        return wayin.current.has_jobs and _open_one(now)
    return True


def whole_title(title: str, name: str) -> str:
    """Puts back the end of a title that the game cut, as in "Alexandria Montgomery Influenc"."""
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


def _filed(job: RelayedJob, actor: Actor, title_as_cut: str) -> Screen | None:
    match forms.judge(actor, job.title, job.text):
        case "form":
            return _submit(job, actor, job.text)
        case "maybe":  # it may hold secret orders, so it stays out of the game's buckets
            request = filing.file(actor, orders.BUCKET, job.title, job.text)
            _link(job, request, actor.now)
            return screens.filed(actor, request)
    post.write_to_job(str(job.objid), Step.RELEASE, title_as_cut, actor.now)
    job.delete()
    return forms.caution(actor, Request(title=job.title, text=job.text))


def _submit(job: RelayedJob, actor: Actor, text: str) -> Screen:
    screen = forms.submit(actor, job.title, text)
    submitted = Submission.objects.filter(character_id=actor.id, cycle=cycles.open_or_none())
    request = Request.objects.filter(OPEN, pk__in=submitted.values("request")).first()
    if request and not screen.refused:
        _link(job, request, actor.now)
        advice = f"It is job {job.number}. To change it, add to that job."
    else:
        advice = f"Job {job.number} keeps your words. To try again, add the whole form to it."
    return replace(screen, blocks=[*screen.blocks, *[hint(advice)] * bool(job.number)])


def _commented(job: RelayedJob, actor: Actor, text: str, *, is_reply: bool) -> Screen | None:
    """The game has said that the comment was added, so we say only what became of the orders."""
    if job.request is None:
        job.text += f"\n\n{actor.name}: {text}"
        job.save()
        is_form = actor.id == job.player_id and forms.is_in(actor, text)
        return _submit(job, actor, text) if is_form else None
    number = job.request.number
    try:
        taken = forms.add(actor, number, text)
        if taken is None:
            (filing.reply if is_reply else filing.comment)(actor, number, text)
    except Refusal as refusal:
        lost = Text(f"{refusal.message} This did not reach the influence desk:", "bad")
        return reply(lost, Quote(text))
    _catch_up(job)
    return taken or (forms.caution(actor, job.request) if job.request.kind else None)


def _shown(job: RelayedJob, actor: Actor) -> Screen | None:
    if job.request is None:
        may_read = actor.id == job.player_id or actor.role is Role.STAFF
        unsent = Text("This is not submitted, and gives no orders.", "warn")
        return Screen([unsent, Quote(job.text)], job.title) if may_read and job.text else None
    if not access.thread_or_none(actor, job.request.number):
        return None
    return screens.request_screen(actor, browsing.read(actor, job.request.number))


def _denied(job: RelayedJob, actor: Actor, reason: str) -> Screen | None:
    """The game has closed the job and told its player, so this cannot be refused."""
    job.closed = True
    job.save()
    if job.request is None or not job.request.is_open:
        return None
    workflow.denied_by_the_game(actor, job.request, reason)
    return reply(f"{job.request.owner_name}'s orders in job {job.number} no longer count.")


def _open_one(now: datetime) -> bool:
    """Asks for a job for a submission that came by another road, such as +influence/submit."""
    live = RelayedJob.objects.filter(request=OuterRef("pk"), closed=False)
    present = SoftcodePlayer.objects.filter(dbref__isnull=False)
    request = Request.objects.filter(
        OPEN, ~Exists(live), kind=orders.REQUEST_KIND, owner__in=present.values("pk")
    ).first()
    if request is None:
        return False
    player = present.get(pk=request.owner_id)
    RelayedJob.objects.create(player=player, request=request, cycle_number=_open_number())
    post.write_to_job(player.objid, Step.OPEN, f"influence:{request.pk}", now)
    return True


def _opened(player: SoftcodePlayer, actor: Actor, opened: wire.Request, pk: int) -> Screen | None:
    request = Request.objects.filter(OPEN, pk=pk, owner_id=actor.id).first()
    job = _record(player, opened, request.title if request else "", "")
    if request is None:
        _close(job, "Withdrawn.", actor.now)
        return None
    _link(job, request, actor.now)
    return reply(hint(f"Your submission is job {job.number}."))


def _record(player: SoftcodePlayer, request: wire.Request, title: str, text: str) -> RelayedJob:
    new = {"player": player, "title": title, "text": text, "cycle_number": _open_number()}
    job, _ = RelayedJob.objects.update_or_create(
        objid=request.job, defaults=new | {"number": request.job_number}
    )
    return job


def _link(job: RelayedJob, request: Request, now: datetime) -> None:
    for earlier in RelayedJob.objects.filter(request=request, closed=False).exclude(pk=job.pk):
        _close(earlier, f"Job {job.number} takes its place.", now)
    job.request, job.text = request, ""
    _catch_up(job)
    if job.number:
        numbering.renumber(request, job.number)


def _renumber(job: RelayedJob, number: int | None) -> None:
    """A game can renumber its jobs, and 0.2.0 stored no numbers."""
    if number and number != job.number:
        job.number = number
        job.save()
        if job.request:
            numbering.renumber(job.request, number)


def _catch_up(job: RelayedJob) -> None:
    entries = RequestEntry.objects.filter(request=job.request).order_by("-pk")
    job.last_entry = entries.values_list("pk", flat=True).first() or 0
    job.save()


def _close(job: RelayedJob, text: str, now: datetime) -> None:
    if job.objid:
        post.write_to_job(job.objid, Step.CLOSE, text, now)
    job.closed = True
    job.save()


def _last_word(job: RelayedJob) -> str:
    """A pointer at most, and never a result."""
    submission = Submission.objects.filter(request=job.request, active=True).first()
    if job.request is None or job.request.status == Request.Status.DENIED:
        return "It does not count."
    if submission and submission.cycle.is_published:
        number = submission.cycle_id
        line = mention(f"+influence/report {number}")
        return f"Cycle {number} is published. Read your report: {line}"
    return "It is closed." if job.request.kind == "" else "It is withdrawn, and does not count."


def _open_number() -> int:
    cycle = cycles.open_or_none()
    return cycle.number if cycle else 1
