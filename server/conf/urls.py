"""The game's web page. It loads nothing from anywhere else."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.html import format_html

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{name}</title>
<body style="font: 1.1rem/1.5 system-ui; max-width: 36rem; margin: 4rem auto; padding: 0 1rem">
<h1>{name}</h1><p>{slogan}</p>
<p>To play, point a MUSH client or telnet at this address, port <b>{port}</b>.</p>
<p>Orders, reports and the city's news are also <a href="/influence/">on the web</a>.</p>
</body></html>"""


def front_page(request: HttpRequest) -> HttpResponse:
    name, slogan, port = settings.SERVERNAME, settings.GAME_SLOGAN, settings.TELNET_PORTS[0]
    return HttpResponse(format_html(_PAGE, name=name, slogan=slogan, port=port))


# Evennia's own error pages link to its site, which this game does not serve.
def handler404(request: HttpRequest, exception: Exception) -> HttpResponse:
    return HttpResponse("There is no such page.", "text/plain", status=404)


def handler500(request: HttpRequest) -> HttpResponse:
    return HttpResponse("Something went wrong on our side.", "text/plain", status=500)


urlpatterns = [path("", front_page, name="index")]
