"""Every page that a visitor can reach by links, and every button on them. Nothing is listed."""

import re
from collections import deque
from html import unescape
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.urls import resolve

from tests.web.markup import forms_in
from tests.web.portal import ROOT

WORDS = "An hour of writing"


def pages(visitor, starts=("",)):
    """By address, each page's HTML. Of pages that differ only in a name or number, the first.

    It keeps to addresses that begin with one of `starts`.
    """
    under = tuple(ROOT + each for each in starts)
    found, seen, waiting = {}, set(), deque(under)
    while waiting:
        address = waiting.popleft()
        if (kind := _kind(address)) in seen:
            continue
        seen.add(kind)
        response = visitor.client.get(address, follow=True)
        assert response.status_code == 200, address
        found[address] = html = response.content.decode()
        links = (
            urljoin(address, unescape(each))
            for each in re.findall(r'<a [^>]*?href="([^"#]+)', html)
        )
        waiting += (each for each in links if each.startswith(under))
    return found


def buttons(found):
    """Each button of each kind of form, with what a person might fill in."""
    seen = {"sign-out", "sign-in", "become"}  # these change who the visitor is
    for address, html in found.items():
        for form in forms_in(html):
            for button in form.buttons:
                kind = (name_of(address), _verb(address), button)
                if button != "update" and button not in seen and kind not in seen:
                    seen.add(kind)
                    yield form, button, {name: _filled(form, name) for name in form.boxes}


def name_of(address):
    return resolve(urlsplit(address).path).url_name


def _kind(address):
    parts = urlsplit(address)
    page = resolve(parts.path)
    words = tuple(each for each in page.kwargs.values() if isinstance(each, str))
    return page.url_name, words, _verb(address), *sorted(dict(parse_qsl(parts.query)))


def _verb(address):
    return dict(parse_qsl(urlsplit(address).query)).get("verb")


def _filled(form, name):
    box, value = form.boxes[name], form.values.get(name, "")
    if box["type"] == "textarea":
        return f"{value}\n{WORDS}".strip()
    if value or "required" not in box:
        return value
    if box["type"] == "number":
        return max(int(box.get("min", 1)), 1)
    return next(filter(None, box["options"]), WORDS)
