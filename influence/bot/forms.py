"""Submission forms, however they reach the bot."""

import re

from influence.bot import unsettled
from influence.core import config
from influence.core.actor import Actor
from influence.cycles.windows.ruleset import ruleset
from influence.cycles.windows.services import cycles
from influence.cycles.windows.submissions import Submissions
from influence.errors import Refusal
from influence.requests.models import Request
from influence.requests.services import filing
from influence.text.screens import Screen, Text, refusal_screen, reply

_FORM_LABELS = re.compile("resource name|expected dice", re.IGNORECASE)


def judge(actor: Actor, title: str, text: str) -> str:
    """Returns form, maybe or no."""
    if not _submissions().takes_forms:
        return "no"
    if cycles.open_or_none() is None and _FORM_LABELS.search(text):
        return "form"  # it cannot be read yet, and must not be left where others can read it
    return ruleset().judge_form(actor, title, text)


def is_in(actor: Actor, text: str) -> bool:
    """Judges by the text alone, since this title only says that it is about influence."""
    return judge(actor, "influence", text) == "form"


def caution(actor: Actor, request: Request) -> Screen | None:
    """What to tell someone whose words changed no order, but may have been meant to."""
    words = _submissions().near_miss(actor, request)
    return reply(Text(words, "warn")) if words else None


def submit(actor: Actor, title: str, text: str) -> Screen:
    try:
        screen = _submissions().file(actor, title, text)
    except Refusal as refusal:
        screen = refusal_screen(refusal)
    return _noted(actor, text, screen)


def add(actor: Actor, number: int, text: str) -> Screen | None:
    """Reads a comment on a submission as more of the form. None if it is only a comment."""
    screen = filing.added_by_its_kind(actor, number, text)
    return screen and _noted(actor, text, screen)


def _noted(actor: Actor, text: str, screen: Screen) -> Screen:
    if unsettled.was_overtaken(actor):
        unsettled.note(actor, text, screen)
    return screen


def _submissions() -> Submissions:
    return config.parts(Submissions)[0]
