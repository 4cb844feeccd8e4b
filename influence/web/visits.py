"""Who is asking for a page, and what they sent."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from django.http import Http404, HttpRequest

from influence import catalog, clock
from influence.actor import Actor, Role
from influence.errors import Refusal
from influence.text.escapes import as_typed, printable
from influence.text.screens import Screen
from influence.web import accounts, links

# Keys in the browser's session.
PASS, CHOSEN = "influence_pass", "influence_character"
LARGEST_NUMBER = 999_999


@dataclass
class Visit:
    """Someone who plays no character here has an actor with no id, who owns nothing."""

    request: HttpRequest
    actor: Actor
    signed_in: bool = False
    characters: Mapping[str, str] = field(default_factory=dict)  # the account's: id, name
    locked: Mapping[str, Refusal] = field(default_factory=dict)  # by command

    @cached_property
    def sent(self) -> dict[str, str]:
        """The form's fields, cleaned as a typed line is."""
        post = self.request.POST
        return {name: printable(post.get(name, "")).strip() for name in post}

    def text(self, name: str) -> str:
        return self.sent.get(name, "")

    def required(self, name: str, what: str) -> str:
        if not self.text(name):
            raise Refusal(f"Nothing was done, because {what} is blank. Fill it in.")
        return self.text(name)

    def title(self) -> str:
        """The services read it as part of a typed line, where "=" would end it."""
        if "=" in self.text("title"):
            raise Refusal("A name or title cannot hold an equals sign. Take it out.")
        return self.required("title", "the name or title")

    def several(self, name: str) -> list[str]:
        return [printable(each).strip() for each in self.request.POST.getlist(name)]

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

    def run(self, switch: str, arguments: str = "") -> Screen:
        """Carries out a command's switch, such as "+cycle/hold", just as if it were typed."""
        command, rest = catalog.read_line(switch)
        if command.name in self.locked:
            raise self.locked[command.name]
        return command.run(self.actor, f"{rest} {as_typed(arguments)}")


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
