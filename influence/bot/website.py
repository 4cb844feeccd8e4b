"""The web pages, served by the bot itself. This is the only port that it ever opens."""

# mypy: allow-untyped-calls

from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from twisted.internet.error import CannotListenError
from twisted.web.server import Site
from twisted.web.wsgi import WSGIResource

from influence.bot.link import REACTOR
from influence.bot.running import Bot
from influence.errors import Refusal
from influence.host.proxy import BoundedRequest

BOT = "influence.bot"  # where a request's META holds it


def serve(bot: Bot) -> None:
    """With no port there are none, and +influence/web says so."""
    port = bot.options.web_port
    settings.WEBSERVER_ENABLED = bool(port) and getattr(settings, "INFLUENCE_WEB", True)
    if not settings.WEBSERVER_ENABLED:
        return
    settings.WEBSERVER_PORTS = [(port, port)]
    settings.ROOT_URLCONF = "influence.bot.urls"
    django = get_wsgi_application()

    def application(environ: Any, start_response: Any) -> Any:
        return django(environ | {BOT: bot}, start_response)

    pages = WSGIResource(REACTOR, REACTOR.getThreadPool(), application)
    try:
        REACTOR.listenTCP(port, Site(pages, requestFactory=BoundedRequest), interface="127.0.0.1")
    except CannotListenError as error:
        raise Refusal(
            f"Cannot serve the web pages on port {port}: {error.socketError.strerror}. "
            "Choose another web_port in bot.yaml."
        ) from None
