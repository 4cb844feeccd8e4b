"""A command table that shows what the host layer hands it. A live game loads it as a plugin."""

from django.db import connection, transaction

from influence import catalog
from influence.characters import pastes, services
from influence.core.actor import Role
from influence.core.dispatch import Command
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.text.screens import Screen, Text, Verbatim, reply

probe = Command("+probe", "Shows what it was given.", aliases=("+prod",))


@probe.switch("")
def echo(actor, text):
    """+probe <text>

    Says it back.

    Example: +probe a|b
    """
    return Screen([Verbatim(text)])


@probe.switch("frame")
def frame(actor, text):
    """+probe/frame <text>

    Says it back in a frame.
    """
    return Screen([Text(text, "good")], "Probe")


@probe.switch("who")
def who(actor, text):
    """+probe/who

    Names the actor.
    """
    return reply(f"{actor.name} {actor.role.name} {actor.now:%Y-%m-%d}")


@probe.switch("paste")
def paste(actor, text):
    """+probe/paste

    Says many lines back.
    """
    return pastes.begin(actor, "+probe ", "anything")


@probe.switch("tell")
@transaction.atomic
def tell(actor, text):
    """+probe/tell <character>=<text>

    Sends a notice.
    """
    name, _, message = text.partition("=")
    notices.tell(NoticeKind.DESK, services.find(actor, name).pk, message, actor.now)
    return reply("Sent.")


@probe.switch("crash")
def crash(actor, text):
    """+probe/crash

    Fails.
    """
    raise ZeroDivisionError("a secret of the server's")


@probe.switch("storage", role=Role.STAFF)
def storage(actor, text):
    """+probe/storage

    Says how the Server's own connection commits.
    """
    with connection.cursor() as cursor:
        journal = cursor.execute("PRAGMA journal_mode").fetchone()[0]
        synchronous = cursor.execute("PRAGMA synchronous").fetchone()[0]
    return reply(f"{journal} {synchronous} {connection.transaction_mode}")


SETTINGS = f"SERVER_SERVICES_PLUGIN_MODULES = [{__name__!r}]\n"


def start_plugin_services(server):
    tables = (*catalog.commands(), probe)
    catalog.commands = lambda: tables
