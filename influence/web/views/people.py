"""The characters, for a storyteller: each one's affairs, NPCs, and whose alt is whose."""

from influence.characters import players
from influence.characters import services as characters
from influence.characters.models import Character
from influence.core.actor import Role
from influence.cycles.windows.services import oversight
from influence.host import options
from influence.npcs import services as npcs
from influence.text.screens import Span, Text
from influence.text.words import listed
from influence.web import fields, visits
from influence.web.forms import Form
from influence.web.pages import STORY, Go, View, address, or_missing, page
from influence.web.parts import Card, Line, Lines, Links, Part, Search, cards
from influence.web.visits import Visit

_STATUSES = {
    Character.Status.ACTIVE: "In play",
    Character.Status.FROZEN: "Frozen",
    Character.Status.RETIRED: "Retired",
}


@page("desk/people/", "+influence", role=Role.STORYTELLER, menu=(STORY, 32, "Characters"))
def people(visit: Visit) -> View | Go:
    own = [each.name for each in players.alts(visit.actor)]
    if name := visit.asked("name"):
        return Go(address("person", name=name))
    everyone, run = (
        characters.in_play(visit.actor),
        {each.name for each in npcs.everyone(visit.actor)},
    )
    lines = [
        Line(name, address("person", name=name), state=Span("NPC") if name in run else None)
        for name in everyone
    ]
    added = (part for panel in people.panels for part in panel.show(visit)["parts"])
    return cards(
        "Characters",
        Search("name", "Find a character", "", everyone),
        Lines("", lines),
        *added,
        _declaring(visit, own, [name for name in everyone if name not in {*own, *run}]),
    )


@page("desk/people/one/", "+influence", role=Role.STORYTELLER, under="people")
def person(visit: Visit) -> View:
    actor = visit.actor
    actor.require(Role.STORYTELLER)
    with or_missing():
        who = characters.find(visit.actor, visit.asked("name"), retired=True)
    if not players.may_judge(actor, who.pk):
        own = Text(f"{who.name} is your own, so another storyteller must deal with them.")
        return cards(who.name, Card("", [own]))
    links = {
        "Notes": address("notes", of=who.name),
        "Plot notes": address("plot", about=who.name),
        "The log": address("log", about=who.name),
    }
    parts: list[Part] = [Links(links)]
    if who.npc and not options.current().is_off("+npc"):
        parts.append(_running(visit, who))
    parts += (part for panel in person.panels for part in panel.show(visit, who)["parts"])
    if actor.role is Role.STAFF:
        parts += [_setting_status(visit, who), _undeclaring(visit, who)]
    return cards(who.name, *parts)


def whose(subject: str) -> str:
    """Where a mention that begins with a character's name leads."""
    return subject and address("person", name=subject.partition("/")[0])


people.stands_for({"+npc/*": "Characters", "+cycle/alt": "Characters"})
person.stands_for({"+npc": "Act as them", "+influence/thaw": "{}", "+influence": "{}"}, whose)


def _running(visit: Visit, npc: Character) -> Form:
    def become() -> Go:
        with npcs.as_npc(visit.actor, npc.name, "web"):  # which may refuse
            visit.request.session[visits.NPC] = npc.name
        return Go(address("home"))

    def take_over() -> Go:
        npcs.take_over(visit.actor, npc.name)
        return become()

    note = "Every page is then theirs, until you stop. This is logged."
    label = f"Act as {npc.name}"
    form = Form(visit, "become", label, become, about=npc.name, showing=None, note=note)
    return form.anyway("take", f"Take {npc.name} over, and drop their open orders", take_over)


def _setting_status(visit: Visit, who: Character) -> Form:
    def change(status: Character.Status) -> str:
        oversight.set_status(visit.actor, who.name, status)
        return f"{who.name} is {_STATUSES[status].lower()}."

    return Form(
        visit,
        "status",
        "Change it",
        change,
        {"status": fields.choice("They are", _STATUSES, who.status)},
        about=who.name,
        showing=who.status,
        title="In play or not",
        note="Out of play, their orders lapse, and orders against them fail.",
    )


def _declaring(visit: Visit, own: list[str], others: list[str]) -> Form:
    def declare(alt: str, of: str | None = None) -> str:
        character, player = players.declare_alt(visit.actor, alt, of or "me")
        return f"{character.name} is now {player and player.name}'s declared alt."

    boxes = {"alt": fields.choice("The character", others)}
    if visit.actor.role is Role.STAFF:
        boxes["of"] = fields.choice("Is played by", others, blank="Me")
    note = f"A storyteller stands aside for their own characters. Yours: {listed(own)}."
    return Form(
        visit, "alt", "Declare it", declare, boxes, showing=None, title="Declare an alt", note=note
    )


def _undeclaring(visit: Visit, who: Character) -> Form | None:
    def withdraw() -> str:
        players.declare_alt(visit.actor, who.name, "")
        return f"{who.name} is no one's declared alt."

    if who.declared_account_id is None:
        return None
    return Form(visit, "unalt", "They are no one's alt", withdraw, about=who.name, showing=None)
