"""Where a sentence mentions a command, the portal links to the page that does its work."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from influence import catalog
from influence.core import config
from influence.errors import Refusal
from influence.web.pages import Page, address

_SWITCH_AND_ARGUMENTS = re.compile(r"/?([^\s=]*)\s*(.*)", re.DOTALL)


class Link(NamedTuple):
    """It has no address if the reader may not open its page."""

    label: str
    address: str = ""


class _Reader(NamedTuple):
    pages: Sequence[Page] = ()
    here: str = ""


# A template's filters are given no context, so the reader is kept as Django keeps the language.
_READER = ContextVar[_Reader]("reader")


@contextmanager
def reading(pages: Sequence[Page], here: str) -> Iterator[None]:
    """Links are drawn for someone at the address `here`, who may open `pages`."""
    before = _READER.set(_Reader(pages, here))
    try:
        yield
    finally:
        _READER.reset(before)


def link(line: str) -> Link | None:
    """None if no page stands for that command."""
    try:
        command, rest = catalog.read_line(line)
    except Refusal:  # its feature is off
        return None
    typed, arguments = _SWITCH_AND_ARGUMENTS.findall(rest)[0]
    switch = next((each.names[0] for each in command.switches if typed in each.names), typed)
    subject = arguments.partition("=")[0].strip()
    wanted = (f"{command.name}/{switch}".rstrip("/"), f"{command.name}/*")
    claims = [
        (page, *page.mentions[name])
        for name in wanted
        for page in config.parts(Page)
        if name in page.mentions and page.exists()
    ]
    # A page for one thing comes before a page for all of them, and passes if this is not one.
    for page, label, to in sorted(claims, key=lambda claim: claim[2] is None):
        if page in _READER.get(_Reader()).pages:
            if not to:
                return Link(label, address(page.name))
            if found := to("" if "<" in subject.partition(" ")[0] else subject):
                return (
                    Link(label.format(subject), found) if isinstance(found, str) else Link(*found)
                )
    return next((Link(label) for _, label, _ in claims if "{}" not in label), None)


def leads_on(line: str) -> bool:
    """Whether the reader needs a link for this command. The page that they are on needs none."""
    found, here = link(line), _READER.get(_Reader()).here
    return found is not None and found.address.partition("#")[0] not in (
        "",
        here,
        here.partition("?")[0],
    )


def arguments(line: str) -> str:
    return line.partition(" ")[2]
