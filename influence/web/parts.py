"""Pages that need no template of their own: a title over cards, lists and forms."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db import transaction

from influence.errors import Refusal
from influence.text.screens import Block, Span, hint
from influence.web.forms import Form
from influence.web.pages import View, address


@dataclass(frozen=True)
class Card:
    """A screen's blocks, over the buttons that act on them."""

    title: str
    blocks: Sequence[Block]
    forms: Sequence[Form | None] = ()
    template = "parts/card.html"


@dataclass(frozen=True)
class Line:
    text: str
    address: str = ""
    note: str = ""
    state: Span | None = None
    forms: Sequence[Form] = ()


@dataclass(frozen=True)
class Lines:
    title: str
    lines: Sequence[Line]
    empty: str = "There are none."
    template = "parts/lines.html"


@dataclass(frozen=True)
class Links:
    """A row of links, by their labels. One to the present page is marked."""

    addresses: dict[str, str]
    template = "parts/links.html"


@dataclass(frozen=True)
class Search:
    """A box whose words go into the page's address, under `name`."""

    name: str
    label: str
    value: str
    among: Sequence[str] = ()
    template = "parts/search.html"


Part = Card | Lines | Links | Search | Form | None


def barred(title: str, check: Callable[[], object]) -> Card | None:
    """If a service's check refuses, its reason, to be drawn in place of the form."""
    try:
        with transaction.atomic():  # in which the check may lock rows
            check()
    except Refusal as refusal:
        return Card(title, [hint(refusal.message)])
    return None


def pager(page: str, number: int, *, more: bool, **query: object) -> Links | None:
    steps = {"Newer": number - 1, "Older": more and number + 1}
    links = {label: address(page, page=to, **query) for label, to in steps.items() if to}
    return Links(links) if links else None


def cards(title: str, *parts: Part, lede: str = "") -> View:
    return View("parts/page.html", title, {"parts": list(filter(None, parts)), "lede": lede})
