"""Submission forms, however they reach the bot."""

from influence.actor import Actor
from influence.bot import unsettled
from influence.cycles.submissions import Submissions
from influence.errors import Refusal
from influence.text.screens import Screen, refusal_screen


def claims(title: str, text: str) -> bool:
    return Submissions().claims(title, text)


def is_in(text: str) -> bool:
    """By the text alone: this title only says that it is about influence."""
    return claims("influence", text)


def submit(actor: Actor, title: str, text: str) -> Screen:
    try:
        screen = Submissions().file(actor, title, text)
    except Refusal as refusal:
        screen = refusal_screen(refusal)
    if unsettled.was_overtaken(actor):
        unsettled.note(actor, text, screen)
    return screen
