"""Reports by the game's own @mail, for players who ask."""

from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from influence import catalog
from influence.bot import post, roster
from influence.bot.models import SoftcodePlayer
from influence.core.actor import Actor
from influence.core.dispatch import Command
from influence.cycles.ledger import journals
from influence.cycles.ledger import screens as ledger_screens
from influence.cycles.windows.models import Report, Submission
from influence.cycles.windows.services import cycles
from influence.errors import Refusal
from influence.text.marks import mention
from influence.text.screens import Screen, Text, hint, reply

INFLUENCE = Command("+influence")


@INFLUENCE.switch("mail")
def mail(actor: Actor, typed: str) -> Screen:
    """+influence/mail [<cycle>|on|off]

    Sends you your whole report by @mail. With "on", each one is mailed as it is published. The
    game's wizards can read your mail.

    Example: +influence/mail on
    """
    player = SoftcodePlayer.objects.filter(pk=actor.id).first()
    if player is None:
        raise Refusal(f"An NPC has no mailbox. Read its report with {mention('+influence/report')}")
    if typed.lower() in ("on", "off"):
        published = cycles.latest_published()
        wanted = typed.lower() == "on"
        player.last_mailed = (published.number if published else 0) if wanted else None
        player.save(update_fields=["last_mailed"])
        return reply(Text(f"Your reports will {'' if wanted else 'not '}be mailed to you.", "good"))
    report = _report(player, typed, actor.now)
    if report.refused:
        return report
    post.mail(player.objid, report, actor.now)
    always = hint(f"To have each one mailed: {mention('+influence/mail on')}")
    is_off = player.last_mailed is None
    return reply(Text("Your report is in the mail.", "good"), *[always] * is_off)


@transaction.atomic
def send_one(now: datetime) -> bool:
    """Mails the next report that is due, and returns whether there was one."""
    readers = SoftcodePlayer.objects.filter(last_mailed__isnull=False, dbref__isnull=False)
    readers = readers.select_related("character")
    return _send_a_cycle(readers, now) or _send_a_journal(readers, now)


def _send_a_cycle(readers: QuerySet[SoftcodePlayer], now: datetime) -> bool:
    published = cycles.latest_published()
    player = readers.filter(last_mailed__lt=published.number).first() if published else None
    if player is None or player.last_mailed is None:
        return False
    player.last_mailed = number = player.last_mailed + 1
    player.save(update_fields=["last_mailed"])
    if (
        Submission.objects.filter(cycle_id=number, character_id=player.pk, active=True).exists()
        or Report.objects.filter(cycle_id=number, reader_id=player.pk).exists()
    ):
        post.mail(player.objid, _report(player, str(number), now), now)
    return True


def _send_a_journal(readers: QuerySet[SoftcodePlayer], now: datetime) -> bool:
    """What is mailed counts as read, so a storyteller who takes it back is told that it was."""
    player = readers.filter(Exists(journals.unread().filter(reader_id=OuterRef("pk")))).first()
    if player is None:
        return False
    theirs = journals.unread().filter(reader_id=player.pk)
    entries = list(theirs)
    theirs.filter(pk__lte=entries[-1].pk).update(read=True)
    post.mail(player.objid, ledger_screens.report("Influence report", entries, ""), now)
    return True


def _report(player: SoftcodePlayer, which: str, now: datetime) -> Screen:
    """It is read as a player, so that a storyteller cannot have another's report mailed."""
    report = catalog.run_line(roster.owner(player, now), f"+influence/report {which}")
    return replace(report, title=report.title or "Influence report")
