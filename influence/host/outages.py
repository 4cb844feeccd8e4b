"""What a typed line meets while the database is away."""

from functools import wraps
from typing import TYPE_CHECKING, Any

from django import db

from influence.core.commits import reconnect
from influence.host import pasting

if TYPE_CHECKING:
    from evennia.server.serversession import ServerSession

NO_DATABASE = "The game cannot reach its database, so that line was not run. Try again shortly."


def guarding(host_function: pasting.InputFunction) -> pasting.InputFunction:
    """Evennia would half run the line, and show the player the exception."""

    @wraps(host_function)
    def text(session: "ServerSession", *args: Any, **kwargs: Any) -> None:
        try:
            reconnect()
            db.connection.ensure_connection()
        except db.Error:
            if args and not pasting.is_idle(str(args[0])):
                session.msg(NO_DATABASE)
                pasting.line_was_lost(session)
        else:
            host_function(session, *args, **kwargs)

    return text
