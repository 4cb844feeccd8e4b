"""+influence/web."""

from influence.core.actor import Actor
from influence.core.dispatch import Command
from influence.text import times
from influence.text.screens import Screen, Verbatim, hint, reply
from influence.web import links

INFLUENCE = Command("+influence")


@INFLUENCE.switch("web", "portal")
def web(actor: Actor, typed: str) -> Screen:
    """+influence/web

    Gives the address of the web pages, where you can write orders and read reports. If you have
    no login there, it gives a link that signs you in, once.

    Example: +influence/web
    """
    address = links.portal_address()
    if (token := links.issue(actor)) is None:
        return reply("Sign in with this game's account name and password at:", Verbatim(address))
    return reply(
        f"This link signs you in as {actor.name}, so show it to no one:",
        Verbatim(f"{address}link/{token}/"),
        hint(f"It works once, within {times.span(links.LINK_LASTS)}."),
    )
