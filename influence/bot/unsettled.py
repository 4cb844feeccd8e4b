"""Forms that were typed on time, and read too late for their players to put them right."""

from datetime import datetime

from django.db import transaction

from influence.audit import services as audit
from influence.bot.models import UnsettledForm
from influence.characters import players
from influence.core import clock
from influence.core.actor import Actor, Role
from influence.cycles.windows.models import Cycle, Submission
from influence.cycles.windows.services import cycles, orders
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.requests.services import filing as requests
from influence.text.layout import as_text
from influence.text.marks import mention
from influence.text.screens import Screen


def was_overtaken(actor: Actor) -> bool:
    """Whether the deadline has passed since this line was typed."""
    now = clock.now()
    cycle = cycles.open_or_none() if actor.now < now else None
    return cycle is not None and actor.now < cycle.deadline <= now


def note(actor: Actor, text: str, answer: Screen) -> None:
    """Only a player's last form counts."""
    UnsettledForm(
        character_id=actor.id,
        text=text,
        answer=as_text(answer, plain=True),
        refused=answer.refused or answer.code == "faulty",
        deadline=cycles.the_open_one().deadline,
    ).save()


def refer_due(now: datetime) -> None:
    """Call it before the window can close, once all that was typed by `now` has been read."""
    due = UnsettledForm.objects.filter(deadline__lte=now).select_related("character")
    for form in due.order_by("pk"):
        with transaction.atomic():
            cycle = cycles.the_open_one(lock=True)
            submitted = Submission.objects.filter(cycle=cycle, character_id=form.pk, active=True)
            # One that was not refused may still be waiting for its player to confirm it.
            if cycle.deadline == form.deadline and (form.refused or not submitted.exists()):
                _refer(form, cycle, now)
            form.delete()


def _refer(form: UnsettledForm, cycle: Cycle, now: datetime) -> None:
    """Orders can be admitted only before the roll, so the cycle is held."""
    who = form.character
    text = f"A form for {cycle} was typed on time, while the bot was away, and was not submitted."
    _log_for_those_who_do_not_play(form, cycle, now)
    title = f"{who.name}'s form for {cycle} needs mending"
    request = requests.file_for("", who.pk, who.name, title, text, orders.BUCKET, now)
    cycle.held = True
    cycle.save(update_fields=["held"])
    audit.record_scheduled(f"held {cycle} for a form that was on time but faulty", now)
    notices.tell_storytellers(
        NoticeKind.DESK,
        f"{who.name}'s form was on time but faulty, so {cycle} is held. See "
        f"{mention(f'+job {request.number}')}, and {mention(f'+cycle/log {who.name}')} for the "
        f"form. When they have mended it, {mention(f'+cycle/admit {who.name}')}, then "
        f"{mention('+cycle/release')}.",
        now,
        but=[who.pk],
    )
    notices.tell(
        NoticeKind.ORDERS,
        who.pk,
        f"Your form for {cycle} was on time, so it has gone to the storytellers. Mend it in the "
        f"open window, then say so with {mention(f'+myjob/add {request.number}=<text>')}, and they "
        "can admit it.",
        now,
    )


def _log_for_those_who_do_not_play(form: UnsettledForm, cycle: Cycle, now: datetime) -> None:
    """It could not be read, so there is no telling whom it is aimed at."""
    desks = (Actor(pk, "", Role.STORYTELLER, now) for pk in players.storytellers())
    playing = [desk.id for desk in desks if players.also_plays(desk)]
    author = Actor(form.pk, form.character.name, Role.PLAYER, now)
    text = f"sent a faulty form for {cycle}:\n{form.text}\n{form.answer}"
    audit.record(author, "calendar", text, concerns=[form.pk, *playing])
