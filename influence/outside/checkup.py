"""The doctor's view of channels and mail. Only `tests` connects to anything."""

from collections.abc import Callable, Iterator
from functools import partial

from django.conf import settings

from influence.cycles.windows.services import cycles
from influence.errors import Refusal
from influence.host.checkup import Check, Finding
from influence.host.vitals import Remark
from influence.outside import mail, posts, routes
from influence.outside.chat import Chat
from influence.outside.models import Message, Outage
from influence.text.words import counted

_TOPIC = "Messages"
_TEST = "This is a test from the game's doctor. Nothing more will come of it."


def _check() -> Iterator[Remark]:
    channels, sender = routes.checked_channels(), routes.mail_sender()
    if not channels and not sender:
        yield "ok", "None leave the game. INFLUENCE_NOTIFY and INFLUENCE_MAIL_FROM turn them on."
        return
    for channel in channels:
        try:
            yield "ok", f"{channel.route}: {Chat(channel).apprise[0].service_name}."
        except Refusal as refusal:
            yield "fault", f"{channel.route}: {refusal.message}"
    if sender:
        yield "ok", f"mail: from {sender}."
    in_use = [*(channel.route for channel in channels), *[routes.MAIL] * bool(sender)]
    for outage in Outage.objects.filter(route__in=in_use).order_by("route"):
        kept = counted(Message.objects.filter(route=outage.route).count(), "message")
        since = cycles.moment(outage.since)
        yield "fault", f"{outage.route} has failed since {since}, with {kept} kept. {outage.fault}"
    if posts.link() and not hasattr(settings, "INFLUENCE_WEB_ADDRESS"):
        yield "note", f"Links lead to {posts.link()}. If that is wrong, set INFLUENCE_WEB_ADDRESS."
    yield "note", "To send a test, add --send-test for channels, or --mail-to ADDRESS."


CHECK = Check(_TOPIC, _check)


def tests(*, to_channels: bool, mail_to: str) -> Iterator[Finding]:
    if to_channels and not routes.channels():
        yield Finding("fault", _TOPIC, "There is no channel to test. Set INFLUENCE_NOTIFY.")
    for channel in routes.channels() if to_channels else ():
        yield _tried(channel.route, partial(Chat(channel).send, posts.Post(_TEST)))
    if mail_to and not routes.mail_sender():
        yield Finding("fault", _TOPIC, "Mail is off. Set INFLUENCE_MAIL_FROM.")
    elif mail_to:
        yield _tried(routes.MAIL, partial(mail.send, mail.Mail(mail_to, "A test", _TEST)))


def _tried(route: str, send: Callable[[], object]) -> Finding:
    try:
        send()
    except Refusal as refusal:
        return Finding("fault", _TOPIC, f"{route}: the test failed. {refusal.message}")
    return Finding("ok", _TOPIC, f"{route}: the test was accepted.")
