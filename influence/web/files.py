"""The portal's own style sheet, script and icon, served without `collectstatic`."""

import hashlib
from functools import cache
from pathlib import Path

from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.urls import reverse
from django.views.decorators.http import require_safe

_FOLDER = Path(__file__).parent / "static"
# What is served, with its type and the files that it is joined from.
_FILES = {
    "portal.css": ("text/css", ("base.css", "parts.css", "charts.css")),
    "portal.js": ("text/javascript", ("portal.js",)),
    "icon.svg": ("image/svg+xml", ("icon.svg",)),
}


@cache
def address(name: str) -> str:
    """It changes with the content, so a browser may keep the file for good."""
    return reverse("influence:file", args=[hashlib.sha256(_content(name)).hexdigest()[:10], name])


@require_safe
def serve(request: HttpRequest, version: str, name: str) -> HttpResponse:
    if name not in _FILES:
        return HttpResponseNotFound()
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(_content(name), f"{_FILES[name][0]}; charset=utf-8", headers=headers)


@cache
def _content(name: str) -> bytes:
    return b"\n".join((_FOLDER / part).read_bytes() for part in _FILES[name][1])
