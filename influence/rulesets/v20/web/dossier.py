"""What a player knows of others' holdings."""

from influence.characters import services as characters
from influence.rulesets.v20.screens import sheets
from influence.rulesets.v20.services import dossiers, loading
from influence.text.marks import named
from influence.web import fields, forms
from influence.web.forms import Form
from influence.web.pages import OWN, View, page
from influence.web.parts import Card, cards
from influence.web.visits import Visit


@page("dossier/", "+influence", menu=(OWN, 60, "Dossier"))
def dossier(visit: Visit) -> View:
    who, entries = dossiers.dossier(visit.actor, "")
    screen = sheets.dossier(who.name, entries, loading.rules())
    return cards(
        "Your dossier",
        Card("", screen.blocks),
        _giving(visit, entries) if entries else None,
        lede="What you know of others. Only these can be crippled or attacked.",
    )


dossier.stands_for({"+influence/dossier": "Dossier"})


def _giving(visit: Visit, entries: list[dossiers.Entry]) -> Form:
    def give(entry: int, to: str) -> str:
        clue, reader = dossiers.hand_over(visit.actor, str(entry), to)
        return f"You tell {named(reader.name)} of {clue.label}, {clue.detail}."

    labels = {number: clue.label for number, (clue, *_) in enumerate(entries, 1)}
    others = [name for name in characters.in_play(visit.actor) if name != visit.actor.name]
    shown = [(clue.label, clue.detail) for clue, *_ in entries]
    return Form(
        visit,
        "give",
        "Give a copy",
        give,
        {"entry": fields.choice("Entry", labels), "to": fields.choice("To", others)},
        about=forms.digest(shown),  # or the entry that was chosen would come back as another
        showing=None,
        title="Pass an entry on",
        note="They learn that it came from you.",
    )
