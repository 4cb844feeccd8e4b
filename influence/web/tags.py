"""What the templates can call."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from html import escape

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from influence import config
from influence.cycles.services import cycles
from influence.text import times, words
from influence.web import blocks, files, graphs, pages

register = template.Library()

register.filter("html", blocks.as_html)
register.filter("moment", cycles.moment)
register.filter("counted", words.counted)
register.simple_tag(pages.address, name="address")
register.simple_tag(files.address, name="file")


@register.filter
def day(when: datetime) -> str:
    return times.local_day(when, config.zone())


@register.filter
def paths(edges: Iterable[graphs.Edge]) -> SafeString:
    """A template's loop is slow over a whole city's. An edge holds no one's text."""
    return mark_safe(
        "".join(
            f'<path class="edge {ending}" d="{path}" marker-end="url(#{ending})" data-move="{n}"/>'
            for n, ending, path, _ in edges
        )
    )


@register.simple_tag
def options(choices: Mapping[str, str] | Iterable[object], chosen: object = "") -> SafeString:
    """From labels by their values, or from values that are their own labels."""
    pairs = choices.items() if isinstance(choices, Mapping) else ((each, each) for each in choices)
    # Not `format_html_join`, which is slow over every name in the city.
    rows = (
        f'<option value="{escape(str(value))}"{" selected" * (str(value) == str(chosen))}>'
        f"{escape(str(label))}</option>"
        for value, label in pairs
    )
    return mark_safe("".join(rows))


@register.simple_tag
def draft(*key: object) -> SafeString:
    """Has the browser keep this form as it is typed, until it has been sent with success."""
    name = "/".join(map(str, key)).strip()  # as it will come back
    return format_html('<input type="hidden" name="draft" value="{}">', name)


@register.simple_tag
def stamped(stamp: str) -> SafeString:
    """See stamps.py."""
    return format_html('<input type="hidden" name="stamp" value="{}">', stamp)
