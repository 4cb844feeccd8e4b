"""Forms that act once, and only on what their page showed.

A page makes each of its forms as it is drawn, around a function that calls a service. To answer
a POST the page is made again, and a button is pressed only if the page still offers that form,
about the same thing, showing the same facts. `repeats.py` catches one that is sent twice.
"""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Self

from django import forms
from django.forms.renderers import DjangoTemplates

from influence.errors import Refusal
from influence.text.screens import Screen
from influence.web.pages import Go
from influence.web.visits import Visit

# It is given each field's value by name. It returns its reply, or where to go.
Act = Callable[..., str | Screen | Go]
# The `do` of a button that only draws the page again, with what has been filled in so far.
UPDATE = "update"
# The codes of refusals that ask whether to go ahead.
ASKING = ("confirm", "orphaned")


@dataclass(frozen=True)
class Button:
    """`confirm` is asked first. A `lenient` button does not need the required fields."""

    name: str
    label: str
    act: Act
    style: str = ""
    confirm: str = ""
    lenient: bool = False
    insists: bool = False


class Form(forms.Form):
    """A form with one button; `also` adds others. In a template, `{% form it %}` draws it.

    `about` says which of its kind it is, such as an order's address. What was typed comes back
    only into the form that it was typed in. `showing` is whatever else must not have changed.
    The visitor can see the first and tell when the second changes, so neither may be secret.
    """

    default_renderer = DjangoTemplates()

    def __init__(
        self,
        visit: Visit,
        name: str,
        label: str,
        act: Act,
        fields: Mapping[str, forms.Field] | None = None,
        *,
        showing: object,
        about: object = "",
        title: str = "",
        note: str = "",
        style: str = "",
        confirm: str = "",
    ) -> None:
        self.key = f"{name} {about}".strip()
        super().__init__(visit.data if visit.text("form") == self.key else None, auto_id=False)
        self.fields.update(fields or {})
        self.heading, self.footnote = title, note
        self.buttons = [Button(name, label, act, style, confirm)]
        self.current = digest(showing)
        # An update does not point out what has changed, so it must not renew the stamp.
        is_updating = self.is_bound and visit.text("do") == UPDATE
        self.stamp = visit.text("stamp") if is_updating else self.current
        self.refusal: Screen | None = None
        self.was_asked = False
        visit.forms.append(self)

    def also(
        self,
        name: str,
        label: str,
        act: Act,
        *,
        style: str = "",
        confirm: str = "",
        lenient: bool = False,
    ) -> Self:
        self.buttons.append(Button(name, label, act, style, confirm, lenient))
        return self

    def anyway(self, name: str, label: str, act: Act) -> Self:
        """A button that is drawn once a service has asked, by refusing with a code in `ASKING`."""
        self.buttons.append(Button(name, label, act, "danger", insists=True))
        return self

    @property
    def typed(self) -> list[str]:
        """The fields that hold someone's words, which are shown back if the form has gone."""
        boxes = (forms.TextInput, forms.Textarea)
        return [name for name, field in self.fields.items() if isinstance(field.widget, boxes)]

    @property
    def keeps_drafts(self) -> bool:
        return any(isinstance(field.widget, forms.Textarea) for field in self.fields.values())

    def press(self, name: str, stamp: str) -> str | Screen | Go:
        button = next((each for each in self.buttons if each.name == name), None)
        if button is None or stamp != self.current:
            raise stale()
        return button.act(**self.values(lenient=button.lenient))

    def values(self, *, lenient: bool = False) -> dict[str, object]:
        blank = [name for name in self.fields if lenient and self.has_error(name, "required")]
        faults = [
            f"{self[name].label}: {' '.join(map(str, errors))}"
            for name, errors in self.errors.items()
            if name not in blank
        ]
        if faults:
            raise Refusal("Nothing was done. Mend this, and send it again.", faults, code="usage")
        return {**dict.fromkeys(blank, ""), **self.cleaned_data}


def digest(shown: object) -> str:
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


def stale() -> Refusal:
    return Refusal(
        "Nothing was done, because things changed after this page was drawn. It now shows how "
        "they stand. Look again before you send anything.",
        code="stale",
    )
