"""The forms of a page, read as a browser reads them."""

from dataclasses import dataclass, field
from html.parser import HTMLParser


@dataclass
class Drawn:
    """`values` is what it would send untouched. `boxes` has each visible field's attributes."""

    address: str
    values: dict = field(default_factory=dict)
    boxes: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)

    @property
    def about(self):
        return self.values["form"].partition(" ")[2]

    def pressed(self, button, **typed):
        return {**self.values, "do": button, **typed}


def forms_in(html):
    reader = _Reader()
    reader.feed(html)
    return reader.forms


def form_with(html, button, about=None):
    """The first form that has this button. Any form with fields can be updated."""
    for form in forms_in(html):
        has_it = bool(form.boxes) if button == "update" else button in form.buttons
        if has_it and about in (None, form.about):
            return form
    return None


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self._form, self._box = [], None, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form" and attrs.get("method") == "post":
            self._form = Drawn(attrs["action"].partition("#")[0])
            self.forms.append(self._form)
        elif self._form and tag == "button":
            self._form.buttons.append(attrs["value"])
        elif self._form and tag == "option" and self._box:
            self._box["options"].append(attrs["value"])
            if "selected" in attrs or len(self._box["options"]) == 1:
                self._form.values[self._box["name"]] = attrs["value"]
        elif self._form and tag in ("input", "select", "textarea"):
            self._field(tag, attrs)

    def handle_data(self, data):
        if self._box and self._box["type"] == "textarea":
            self._form.values[self._box["name"]] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        if tag in ("select", "textarea"):
            self._box = None

    def _field(self, tag, attrs):
        name, kind, value = attrs["name"], attrs.get("type", tag), attrs.get("value")
        if kind != "hidden":
            box = self._form.boxes.setdefault(name, {**attrs, "type": kind, "options": []})
            self._box = box if tag != "input" else None
        if kind in ("radio", "checkbox"):
            box["options"].append(value or "on")
            if "checked" in attrs:
                self._form.values[name] = value or "on"
        else:
            self._form.values[name] = value or ""
