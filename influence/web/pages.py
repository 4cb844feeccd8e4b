"""Page tables. A page is a function from a visit to a view, and each of its buttons an action."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest
from django.urls import reverse

from influence import config
from influence.actor import Role
from influence.cycles.services import cycles
from influence.errors import Refusal
from influence.host import options
from influence.text.screens import Screen


@dataclass(frozen=True)
class View:
    """`context` is plain data, since the template is filled in on another thread."""

    template: str
    title: str
    context: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Go:
    """On to another address, where `screen` is shown once."""

    address: str
    screen: Screen | None = None


# An action returns its reply, or where to go; or None, to redraw the page with what was sent.
Action = Callable[..., Screen | Go | None]
Show = Callable[..., View | Go]


def always() -> bool:
    return True


def has_ledger() -> bool:
    return bool(config.ledger_rulesets())


@dataclass(eq=False)
class Page:
    """It is locked and turned off with its `command`, and public if it has none.

    `role` keeps it out of others' menus and reach. The service must still check.
    """

    name: str
    route: str
    show: Show
    command: str | None
    role: Role
    needs: Callable[[], bool]
    under: str  # the menu entry that it belongs to
    actions: dict[str, Action] = field(default_factory=dict)
    # Slow work for a POST, done first on the request's own thread so that the game does not wait.
    beforehand: Callable[[HttpRequest], None] | None = None

    def action(self, *names: str) -> Callable[[Action], Action]:
        """Carried out by a POST whose `do` is one of these names."""

        def add(handler: Action) -> Action:
            self.actions.update(dict.fromkeys(names, handler))
            return handler

        return add

    def exists(self) -> bool:
        return self.needs() and not (self.command and options.current().is_off(self.command))


PAGES: dict[str, Page] = {}


def page(
    route: str,
    command: str | None,
    *,
    role: Role = Role.PLAYER,
    needs: Callable[[], bool] = always,
    under: str = "",
) -> Callable[[Show], Page]:
    """The page takes its function's name."""

    def add(show: Show) -> Page:
        name = show.__name__
        PAGES[name] = Page(name, route, show, command, role, needs, under or name)
        return PAGES[name]

    return add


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
