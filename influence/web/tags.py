"""What the templates can call."""

from datetime import datetime
from typing import Any

from django import template
from django.forms import BoundField

from influence.core import config
from influence.cycles.windows.services import cycles
from influence.text import times, words
from influence.text.help import with_mentions
from influence.web import blocks, fields, files, pages
from influence.web.forms import Form

register = template.Library()

register.filter("html", blocks.as_html)
register.filter("words", blocks.words)
register.filter("prose", blocks.prose)
register.filter("documented", with_mentions)
register.filter("moment", cycles.moment)
register.filter("counted", words.counted)
register.simple_tag(pages.address, name="address")
register.simple_tag(fields.options)
register.simple_tag(files.address, name="file")


@register.filter
def day(when: datetime) -> str:
    return times.local_day(when, config.zone())


@register.inclusion_tag("forms/whole.html", takes_context=True)
def form(context: template.Context, form: Form, classes: str = "") -> dict[str, Any]:
    """A whole form. To lay one out by hand, use `opening`, `field` and `buttons`."""
    return opening(context, form, classes or ("card stack" if form.fields else "row"))


@register.inclusion_tag("forms/opening.html", takes_context=True)
def opening(
    context: template.Context, form: Form, classes: str = "", to: str = ""
) -> dict[str, Any]:
    return {
        "form": form,
        "classes": classes,
        "to": to or context["here"],
        "draft": context["path"] + form.key if form.keeps_drafts else "",
        "guard": context["guard"],
    }


@register.inclusion_tag("forms/field.html")
def field(field: BoundField) -> dict[str, Any]:
    return {"field": field}


@register.inclusion_tag("forms/buttons.html")
def buttons(form: Form) -> dict[str, Any]:
    return {"form": form}
