"""The web pages, served by the bot itself. This is the only port that it ever opens."""

# mypy: allow-untyped-calls

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import path
from django.views.generic import RedirectView
from twisted.internet.error import CannotListenError
from twisted.web.server import Site
from twisted.web.wsgi import WSGIResource

from influence.bot.link import REACTOR
from influence.errors import Refusal

# In place of the ready-made game's front page, which gives a telnet port.
urlpatterns = [path("", RedirectView.as_view(url="/influence/"), name="index")]


def serve(port: int) -> None:
    """With port 0 there are none, and +influence/web says so."""
    settings.WEBSERVER_ENABLED = bool(port)
    if not port:
        return
    settings.WEBSERVER_PORTS = [(port, port)]
    settings.INFLUENCE_HOST_URLCONF = __name__
    pages = WSGIResource(REACTOR, REACTOR.getThreadPool(), get_wsgi_application())
    try:
        REACTOR.listenTCP(port, Site(pages), interface="127.0.0.1")
    except CannotListenError as error:
        raise Refusal(
            f"Cannot serve the web pages on port {port}: {error.socketError.strerror}. "
            "Choose another web_port in bot.yaml."
        ) from None
