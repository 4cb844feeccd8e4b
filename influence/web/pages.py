"""Page tables. A page is a function from a visit to a view, which makes its own forms."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import wraps
from types import ModuleType
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest
from django.urls import reverse

from influence.core import config
from influence.core.actor import Role
from influence.cycles.windows.services import cycles
from influence.errors import Refusal
from influence.host import options
from influence.text.screens import Screen


@dataclass(frozen=True)
class View:
    """`context` is plain data, since the template is filled in on another thread.

    `address` is where its forms are sent, if the one asked for may come to show something else.
    """

    template: str
    title: str
    context: Mapping[str, Any] = field(default_factory=dict)
    address: str = ""


@dataclass(frozen=True)
class Go:
    """On to another address, where `screen` is shown once."""

    address: str
    screen: Screen | None = None


Show = Callable[..., View | Go]
# From what a mention names, such as "3" in "+myjob/add 3=<text>": its address, or a label and an
# address, or nothing if it belongs to another page.
Locate = Callable[[str], str | tuple[str, str]]


# A page's place in the menu: its group, its rank there, and its label.
Listing = tuple[str, int, str]
DESK, STORY, OWN, CITY = GROUPS = ("Storyteller", "Behind the scenes", "Your affairs", "The city")


@dataclass(eq=False)
class Panel:
    """What an engine or a ruleset adds to a page that every game has."""

    page: str
    show: Callable[..., Mapping[str, Any]]  # takes the visit
    template: str


@dataclass(eq=False)
class Page:
    """A page is locked and turned off with its `command`, and is public if it has none.

    `role` keeps it out of others' menus and reach. The service must still check.
    """

    name: str
    route: str
    show: Show
    command: str | None
    role: Role
    menu: Listing | None
    under: str  # the menu entry that it belongs to
    # The buttons that roll dice or close a window. The bot catches up with its game first.
    rolling: Sequence[str] = ()
    before_rolling: Callable[..., None] | None = None  # takes the visit, and may refuse
    mentions: dict[str, tuple[str, Locate | None]] = field(default_factory=dict)
    # Slow work for a POST, done first on the request's own thread so that the game does not wait.
    beforehand: Callable[[HttpRequest], None] | None = None

    @property
    def panels(self) -> list[Panel]:
        return [panel for panel in config.parts(Panel) if panel.page == self.name]

    def stands_for(self, labels: Mapping[str, str], to: Locate | None = None) -> None:
        """Mentions of these switches become links here. "+note/*" is any other of +note's.

        With `to`, a label's "{}" is what the mention names.
        """
        self.mentions.update({switch: (label, to) for switch, label in labels.items()})

    def exists(self) -> bool:
        in_play = any(each.show is self.show for each in config.parts(Page))
        return in_play and not (self.command and options.current().is_off(self.command))


def page(
    route: str,
    command: str | None,
    *,
    role: Role = Role.PLAYER,
    menu: Listing | None = None,
    under: str = "",
    rolling: Sequence[str] = (),
) -> Callable[[Show], Page]:
    """The page takes its function's name."""

    def make(show: Show) -> Page:
        name = show.__name__
        return Page(name, route, show, command, role, menu, under or name, rolling)

    return make


def panel(page: str, template: str = "") -> Callable[[Callable[..., Mapping[str, Any]]], Panel]:
    return lambda show: Panel(page, show, template)


def pages_in(*modules: ModuleType) -> list[Page | Panel]:
    """The pages and panels that these modules define."""
    return [
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, Page | Panel) and each.show.__module__ == module.__name__
    ]


def address(name: str, /, *parts: object, **query: object) -> str:
    asked = urlencode({key: value for key, value in query.items() if value}, safe="/@:")
    return reverse(f"influence:{name}", args=parts) + (f"?{asked}" if asked else "")


@contextmanager
def or_missing() -> Iterator[None]:
    """Around a look-up, so that another's secret and a page that is not there answer alike."""
    try:
        yield
    except Refusal:
        raise Http404 from None


def after_the_first_window(show: Show) -> Show:
    """Before then the page says that no window is open, where a look-up would find it missing."""

    @wraps(show)
    def checked(*given: Any) -> View | Go:
        cycles.the_open_one()
        return show(*given)

    return checked
