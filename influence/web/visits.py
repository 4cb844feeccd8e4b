"""Who is asking for a page, and what they sent."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.http import Http404, HttpRequest, QueryDict

from influence.core import clock
from influence.core.actor import Actor, Role
from influence.errors import Refusal
from influence.text.escapes import printable
from influence.web import accounts, links

# Keys in the browser's session.
PASS, CHOSEN, NPC = "influence_pass", "influence_character", "influence_npc"
LARGEST_NUMBER = 999_999


@dataclass
class Visit:
    """Someone who plays no character here has an actor with no id, who owns nothing."""

    request: HttpRequest
    actor: Actor
    signed_in: bool = False
    characters: Mapping[str, str] = field(default_factory=dict)  # the account's: id, name
    locked: Mapping[str, Refusal] = field(default_factory=dict)  # by command
    runner: str = ""  # the storyteller, while `actor` is an NPC that they act as
    forms: list[Any] = field(default_factory=list)  # each `forms.Form` that the page has made

    @cached_property
    def data(self) -> QueryDict:
        """What was posted, cleaned as a typed line is."""
        cleaned = QueryDict(mutable=True)
        for name, values in self.request.POST.lists():
            cleaned.setlist(name, [printable(each).strip() for each in values])
        return cleaned

    def text(self, name: str) -> str:
        return self.data.get(name, "")

    def asked(self, name: str) -> str:
        """A part of the address's query."""
        return printable(self.request.GET.get(name, "")).strip()

    def number(self, name: str) -> int | None:
        asked = self.asked(name)
        if not asked:
            return None
        if not (asked.isdecimal() and len(asked) <= len(str(LARGEST_NUMBER)) and int(asked)):
            raise Http404
        return int(asked)


def of(request: HttpRequest) -> Visit:
    now = clock.now()
    nobody = Actor(0, "", Role.PLAYER, now)
    account = accounts.signed_in(request)
    if account is None:
        held = request.session.get(PASS)
        bearer = links.bearer(held, now) if held else None
        return Visit(request, bearer or nobody, signed_in=bearer is not None)
    puppets = {str(each.pk): each for each in accounts.playable(account)}
    names = {pk: each.key for pk, each in puppets.items()}
    chosen = next(iter(puppets)) if len(puppets) == 1 else request.session.get(CHOSEN)
    if chosen not in puppets:
        return Visit(request, nobody, True, names)
    actor, locked = accounts.acting(account, puppets[chosen])
    return Visit(request, actor, True, names, locked)


def typed(request: HttpRequest) -> list[str]:
    """The words that were posted, to show back if their form cannot hold them."""
    names = request.POST.get("typed", "").split()
    return [text for name in names if (text := printable(request.POST.get(name, "")).strip())]
