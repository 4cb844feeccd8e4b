"""Saying that one is away, or back."""

from datetime import date

from influence.cycles import away, screens
from influence.text.screens import Screen
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import OWN, View, page
from influence.web.parts import Card, cards
from influence.web.visits import Visit


@page("away/", "+influence", menu=(OWN, 95, "Away"))
def absence(visit: Visit) -> View:
    def note(until: date | None = None) -> Screen:
        return screens.absence_noted(away.set_until(visit.actor, "", until))

    absent = away.listing(visit.actor)
    is_away = any(who.pk == visit.actor.id for who in absent)
    back = Form(visit, "back", "I am back", note, showing=None) if is_away else None
    box = {"until": fields.day("Your last day away")}
    return cards(
        "Away",
        Card("", screens.absences(absent).blocks, [back]),
        Form(visit, "away", "Say that I am away", note, box, showing=None),
        lede="While you are away you get no reminders, and any standing orders go on.",
    )


absence.stands_for({"+influence/away": "Away"})
