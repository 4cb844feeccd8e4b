"""Django's form fields, as the portal's forms use them."""

from collections.abc import Iterable, Mapping
from datetime import date
from html import escape
from typing import Any
from zlib import crc32

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

# Labels by their values, or values that are their own labels.
Options = Mapping[Any, object] | Iterable[object]


def line(
    label: str, initial: str = "", *, required: bool = True, hint: str = "", among: Options = ()
) -> forms.Field:
    """One line of text. `among` is suggested, and anything else is taken too."""
    widget = _Suggesting(_labelled(among)) if among else forms.TextInput()
    return forms.CharField(
        label=label, initial=initial, required=required, help_text=hint, widget=widget
    )


def prose(
    label: str, initial: str = "", *, required: bool = True, hint: str = "", rows: int = 4
) -> forms.Field:
    widget = forms.Textarea({"rows": rows, "class": "prose", "data-key": "a"})
    return forms.CharField(
        label=label, initial=initial, required=required, help_text=hint, widget=widget
    )


def choice(
    label: str, among: Options, initial: object = None, *, blank: str = "", hint: str = ""
) -> forms.Field:
    """It opens on no choice unless it has an `initial`, or only one. With `blank`, none will do."""
    labels = _labelled(among)
    values = {str(value): value for value in labels}
    if initial is None and not blank and len(labels) == 1:
        (initial,) = labels
    nothing = [("", blank or "Choose\u2026")] if blank or initial is None else []
    return forms.TypedChoiceField(
        label=label,
        choices=[*nothing, *labels.items()],
        coerce=values.__getitem__,
        empty_value=None,
        initial=initial,
        required=not blank,
        help_text=hint,
        widget=_Select,
        error_messages={"invalid_choice": "That is no longer on offer. Choose again."},
    )


def several(
    label: str, among: Options, initial: Iterable[object] = (), *, hint: str = ""
) -> forms.Field:
    return forms.MultipleChoiceField(
        label=label,
        choices=list(_labelled(among).items()),
        initial=list(initial),
        required=False,
        help_text=hint,
        widget=forms.CheckboxSelectMultiple({"class": "checks"}),
    )


def number(
    label: str,
    least: int | None,
    most: int | None,
    initial: int | None = None,
    *,
    required: bool = True,
    hint: str = "",
) -> forms.Field:
    return forms.IntegerField(
        label=label,
        min_value=least,
        max_value=most,
        initial=initial,
        required=required,
        help_text=hint,
    )


def tick(label: str, *, initial: bool = False, required: bool = False) -> forms.Field:
    return forms.BooleanField(label=label, initial=initial, required=required)


def day(label: str, initial: date | None = None, *, required: bool = True) -> forms.Field:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=label, initial=initial, required=required, widget=widget)


def options(among: Options, chosen: object = "") -> SafeString:
    """Django draws each option from a template, which is slow over every name in the city."""
    rows = (
        f'<option value="{escape(str(value))}"{" selected" * (str(value) == str(chosen))}>'
        f"{escape(str(label))}</option>"
        for value, label in _labelled(among).items()
    )
    return mark_safe("".join(rows))


def _labelled(among: Options) -> Mapping[Any, Any]:
    return among if isinstance(among, Mapping) else {each: each for each in among}


class _Select(forms.Select):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        choices = options(dict(self.choices), "" if value is None else value)
        return format_html('<select name="{}"{}>{}</select>', name, attributes, choices)


class _Suggesting(forms.TextInput):
    def __init__(self, among: Options) -> None:
        super().__init__()
        self._among = among

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        listed = options(self._among)
        key = f"{name}-{crc32(listed.encode()):x}"  # an id that no other list has
        box = super().render(name, value, {**(attrs or {}), "list": key}, renderer)
        return format_html('{}<datalist id="{}">{}</datalist>', box, key, listed)
