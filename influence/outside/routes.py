"""Where the game's settings say that messages may go. Nothing else supplies an address."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from django.conf import settings

from influence.errors import Refusal

CITY, STAFF, MAIL = "city", "staff", "mail"

_DISCORD = re.compile(r"discord://|https://discord(app)?\.com/api/webhooks/", re.IGNORECASE)
_FORM = 'Write INFLUENCE_NOTIFY like {"city": ["<url>"], "staff": ["<url>"]}.'


class Channel(NamedTuple):
    """Its route names a place in the setting, so a URL that is replaced inherits what waits."""

    audience: str
    route: str
    url: str

    @property
    def is_discord(self) -> bool:
        return bool(_DISCORD.match(self.url))


def checked_channels() -> list[Channel]:
    given = getattr(settings, "INFLUENCE_NOTIFY", None) or {}
    if not isinstance(given, Mapping) or not set(given) <= {CITY, STAFF}:
        raise Refusal(_FORM)
    found = []
    for audience, listed in given.items():
        urls = [listed] if isinstance(listed, str) else listed
        if not isinstance(urls, list | tuple) or not all(isinstance(url, str) for url in urls):
            raise Refusal(_FORM)
        found += [
            Channel(audience, f"{audience} {n}", url.strip()) for n, url in enumerate(urls, 1)
        ]
    return found


def channels(audience: str = "") -> list[Channel]:
    """A faulty setting gives none, as it must not stop a cycle. The doctor reports it."""
    try:
        return [each for each in checked_channels() if audience in ("", each.audience)]
    except Refusal:
        return []


def mail_sender() -> str:
    """Blank if mail is off. Django's own settings cannot say, since they default to localhost."""
    return str(getattr(settings, "INFLUENCE_MAIL_FROM", "") or "")


def can_mention() -> bool:
    return any(channel.is_discord for channel in channels(CITY))
