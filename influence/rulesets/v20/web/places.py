"""Places and organisations, and live scenes at places."""

from functools import partial

from influence.characters import services as characters
from influence.core.actor import Role
from influence.rulesets.v20.screens import places as screens
from influence.rulesets.v20.services import loading, orders, organisations, scenes
from influence.rulesets.v20.services import places as service
from influence.rulesets.v20.services.places import Survey
from influence.text.arguments import few
from influence.text.screens import Screen, Span, Text, reply
from influence.text.words import listed
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import OWN, Go, View, address, or_missing, page
from influence.web.parts import Card, Line, Lines, Part, barred, cards
from influence.web.visits import Visit

_DOTS = ("size", "countermeasures", "vigilance")


@page("places/", "+domain", menu=(OWN, 65, "Places"), rolling=("scene",))
def places(visit: Visit) -> View:
    actor = visit.actor
    lines = [
        Line(
            each.name,
            address("place", name=each.name),
            service.standing(actor, each),
            Span("Secret", "warn") if each.secret else None,
        )
        for each in service.known(actor)
    ]
    groups = organisations.roster(actor)
    members = [
        Line(name, "", "Its members are secret" if who is None else listed(who) or "No members")
        for name, who in groups
    ]
    parts: list[Part] = [Lines("", lines, "You know of no places yet.")]
    if actor.is_storyteller:
        parts += [_making(visit), _playing(visit, [each.text for each in lines])]
    parts.append(Lines("Organisations", members))
    if actor.is_storyteller:
        parts.append(_enrolling(visit, [name for name, _ in groups]))
    return cards("Places", *parts)


@page("places/one/", "+domain", under="places")
def place(visit: Visit) -> View:
    with or_missing():
        shown = service.survey(visit.actor, visit.asked("name"))
    parts: list[Part] = [Card("", screens.survey(shown, loading.rules()).blocks)]
    if shown.place:
        check = partial(orders.require_rolled, visit.actor, "your guests")
        closed = barred("Guests", check) if shown.standing == "owner" else None
        parts.append(closed or _welcoming(visit, shown))
    if visit.actor.is_storyteller and shown.standing != "owner":
        parts += _shaping(visit, shown)
    return cards(shown.name, *parts)


places.stands_for({"+domain/*": "Places"})


def _making(visit: Visit) -> Form:
    def make(name: str, secret: bool) -> Go:
        name = service.create(visit.actor, name, secret=secret)
        return Go(address("place", name=name), reply(Text(f"{name} is now a place.", "good")))

    boxes = {"name": fields.line("Name"), "secret": fields.tick("Its name is secret")}
    return Form(visit, "place", "Make it", make, boxes, showing=None, title="A new place")


def _playing(visit: Visit, known: list[str]) -> Form:
    def play(where: str, who: str, stealth: int | None, fight: int | None) -> Screen:
        return screens.scene(scenes.play(visit.actor, few(who), where, stealth or 0, fight or 0))

    everyone = characters.in_play(visit.actor)
    boxes = {
        "where": fields.line("The place, or the target", among=[*known, *everyone]),
        "who": fields.line("Who goes in", hint="with commas between", among=everyone),
        "stealth": fields.number("More dice to get in unseen", -20, 20, required=False),
        "fight": fields.number("More dice to fight", -20, 20, required=False),
    }
    return Form(
        visit,
        "scene",
        "Roll it",
        play,
        boxes,
        showing=None,
        title="A scene against the guards",
        confirm="This rolls at once, and any harm counts. Roll?",
    )


def _enrolling(visit: Visit, known: list[str]) -> Form:
    def join(name: str, member: str | None) -> str:
        if name not in known:
            name = organisations.found(visit.actor, name, [member] if member else [])
            return f"{name} is now an organisation."
        return change(name, member, belong=True)

    def change(name: str, member: str | None, *, belong: bool) -> str:
        if member is None:
            return "Nothing changed, since no character was chosen."
        who, news = organisations.set_members(visit.actor, name, [member], belong=belong)
        return f"{who} is {news}."

    boxes = {
        "name": fields.line("Organisation", hint="a new name founds one", among=known),
        "member": fields.choice("Character", characters.in_play(visit.actor), blank="No one"),
    }
    form = Form(visit, "join", "Add them", join, boxes, showing=None, title="Membership")
    return form.also("leave", "Remove them", partial(change, belong=False)) if known else form


def _welcoming(visit: Visit, shown: Survey) -> Card:
    def change(name: str, *, welcome: bool) -> str:
        service.set_guest(visit.actor, shown.name, name, welcome=welcome)
        return f"{name} is {'now' if welcome else 'no longer'} a guest at {shown.name}."

    here = {*shown.guests, *(shown.owners or ())}
    others = [name for name in characters.in_play(visit.actor) if name not in here]
    form = partial(Form, visit, about=shown.name, showing=None)
    guest = {"name": fields.choice("Welcome", others)}
    forms = [form("guest", "Make them a guest", partial(change, welcome=True), guest)]
    if shown.guests:
        guest = {"name": fields.choice("Turn away", shown.guests)}
        forms.append(form("unguest", "Turn them away", partial(change, welcome=False), guest))
    return Card("Guests", [Text("Its guards let a guest's assets pass.", "hint")], forms)


def _shaping(visit: Visit, shown: Survey) -> list[Part]:
    def own(name: str, dots: int | None) -> str:
        service.set_owner(actor, shown.name, name, dots)
        return f"{name} is {'no longer' if dots is None else 'now'} an owner of {shown.name}."

    def configure(secret: bool, **dots: int) -> str:
        settings = [*((name, str(n)) for name, n in dots.items()), ("secret", str(secret))]
        return f"{service.configure(actor, shown.name, settings).name} is changed."

    def delete() -> Go:
        gone = service.remove(actor, shown.name)
        return Go(address("places"), reply(Text(f"{gone} is deleted.", "good")))

    actor, now = visit.actor, shown.place
    assert now is not None
    dots = {name: getattr(now, name) for name in _DOTS}
    form = partial(Form, visit, about=shown.name, showing=(dots, now.secret, shown.owners))
    owner = {
        "name": fields.choice("Character", characters.in_play(visit.actor)),
        "dots": fields.number("Dots pooled", 0, None, required=False, hint="blank to remove them"),
    }
    settings = {name: fields.number(name.title(), 0, None, n) for name, n in dots.items()}
    settings["secret"] = fields.tick("Its name is secret", initial=now.secret)
    parts: list[Part] = [
        form("owner", "Set their share", own, owner, title="Owners"),
        form("set", "Save", configure, settings, title="Its dots"),
    ]
    if actor.role is Role.STAFF:
        sure = f"Delete {shown.name} for good?"
        parts.append(form("delete", "Delete it", delete, style="danger", confirm=sure))
    return parts
