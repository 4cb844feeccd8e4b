"""+domain: places, organisations and live scenes."""

import re

from influence.core.actor import Actor, Role
from influence.core.dispatch import Command
from influence.rulesets.v20.screens import places as screens
from influence.rulesets.v20.services import loading, organisations, places, scenes
from influence.text import arguments
from influence.text.screens import Screen, Table, Text, reply
from influence.text.words import listed

DOMAIN = Command(
    "+domain",
    "The city's named places and organisations. A place with dots is a Domain or Territory. Who "
    "owns it, and how it is guarded, are secret.",
    aliases=("+territory", "+domains"),
)

_EXTRA_DICE = re.compile(r",? ?\b(stealth|fight) ?([+-]?[0-9]{1,2})\b", re.IGNORECASE)


@DOMAIN.switch("", "list", "view")
def look(actor: Actor, typed: str) -> Screen:
    """+domain [<place>|here]

    Lists the places that you know of, or shows one. Its owners see its dots and guests, and
    storytellers also see who guards it.

    Example: +domain
    Example: +domain Port Houston
    """
    if typed:
        return _survey(actor, typed)
    return screens.listing(
        [(place, places.standing(actor, place)) for place in places.known(actor)]
    )


@DOMAIN.switch("guest", "invite")
def guest(actor: Actor, typed: str) -> Screen:
    """+domain/guest <place>=<character>

    Makes someone a guest at your place: its guards let their assets pass, and they may guard it.
    A storyteller does this to let someone guard ground that no one owns.

    Example: +domain/guest The Garage=Gina
    """
    place, who = places.set_guest(actor, *_place_and(typed, "a character"), welcome=True)
    return reply(f"{who.name} is a guest at {place.name}.")


@DOMAIN.switch("unguest", "uninvite")
def unguest(actor: Actor, typed: str) -> Screen:
    """+domain/unguest <place>=<character>

    Ends someone's welcome. They are told.

    Example: +domain/unguest The Garage=Gina
    """
    place, who = places.set_guest(actor, *_place_and(typed, "a character"), welcome=False)
    return reply(f"{who.name} is not a guest at {place.name}.")


@DOMAIN.switch("orgs", "organisations", "organizations")
def orgs(actor: Actor, typed: str) -> Screen:
    """+domain/orgs

    Lists the organisations, with the members of any that you belong to. A member's spy can run
    counterintel for one.

    Example: +domain/orgs
    """
    rows = [
        (name, "Secret" if members is None else listed(members) or "None")
        for name, members in organisations.roster(actor)
    ]
    return Screen(
        [Table(("Name", "Members"), rows) if rows else Text("There are none yet.")], "Organisations"
    )


@DOMAIN.switch("scene", "intrude", role=Role.STORYTELLER)
def scene(actor: Actor, typed: str) -> Screen:
    """+domain/scene <place>|here|<target>=<characters> [stealth +<n>] [fight +<n>]

    Runs characters, now, against a place's watchers or against the bodyguards of a character or
    asset. They roll their best Wits + Stealth, and in a fight their best physical pool, with any
    dice that you add. The guards are those of the last published cycle, and harm counts at once.

    In place of characters, <character>/<asset> sends in a retainer or a squad of backup.

    Example: +domain/scene Port Houston=Mack, Gina fight +2
    """
    where, who = _place_and(typed, "who goes in")
    extra = {kind.lower(): int(dice) for kind, dice in _EXTRA_DICE.findall(who)}
    party = arguments.few(_EXTRA_DICE.sub("", who))
    return screens.scene(
        scenes.play(actor, party, where, extra.get("stealth", 0), extra.get("fight", 0))
    )


@DOMAIN.switch("add", "create", role=Role.STORYTELLER)
def add(actor: Actor, typed: str) -> Screen:
    """+domain/add <place>[=secret]

    Names a new place. Unless it is secret, anyone can send orders there. To make it someone's
    Domain, use +domain/owner and then +domain/set.

    Example: +domain/add Hermann Park
    """
    name, secrecy = arguments.split_optional(typed, "=")
    secret = secrecy.lower() == "secret" or arguments.yes_or_no(
        secrecy or "no", "whether it is secret"
    )
    name = places.create(actor, name, secret=secret)
    return reply(f"{name} is now a {'secret' if secret else 'public'} place.")


@DOMAIN.switch("owner", "pool", role=Role.STORYTELLER)
def owner(actor: Actor, typed: str) -> Screen:
    """+domain/owner <place>/<character>=<dots>|none

    Makes someone an owner, pooling that many of their Domain or Territory dots in the place.

    Example: +domain/owner Port Houston/Gina=0
    """
    address, dots = _place_and(typed, "the dots")
    where, name = arguments.split(address, "/", "Give <place>/<character>.")
    place, _ = places.set_owner(
        actor, where, name, None if dots.lower() == "none" else arguments.number(dots, "the dots")
    )
    return _survey(actor, place.name)


@DOMAIN.switch("set", role=Role.STORYTELLER)
def configure(actor: Actor, typed: str) -> Screen:
    """+domain/set <place>=size <n>, countermeasures <n>, vigilance <n>, secret yes|no

    Spends the owners' pooled dots. Countermeasures and vigilance each go up to 3.

    Example: +domain/set The Garage=size 1, countermeasures 1
    """
    address, value = _place_and(typed, "its settings")
    where, setting = arguments.split_optional(address, "/")
    place = places.configure(
        actor, where, [(setting, value)] if setting else arguments.pairs(value)
    )
    return _survey(actor, place.name)


@DOMAIN.switch("room", role=Role.STORYTELLER)
def room(actor: Actor, typed: str) -> Screen:
    """+domain/room <place>|none

    Makes the room that you stand in part of a place, so that "here" means it.

    Example: +domain/room Port Houston
    """
    wanted = arguments.required(typed, 'Name a place, or "none".')
    name, place = places.set_room(actor, None if wanted.lower() == "none" else wanted)
    return reply(f"{name} is now part of {place.name if place else 'no place'}.")


@DOMAIN.switch("found", role=Role.STORYTELLER)
def found(actor: Actor, typed: str) -> Screen:
    """+domain/found <organisation>[=[secret, ]<members>]

    Names a new organisation. A secret one is known only to its members, until others uncover it or
    you tell them with +npc/reveal.

    Example: +domain/found The Harbor Guild=Mack, Gina
    Example: +domain/found The Black Hand=secret
    """
    name, rest = arguments.split_optional(typed, "=")
    items = arguments.few(rest)
    members = [item for item in items if item.lower() != "secret"]
    secret = members != items
    name = organisations.found(actor, name, members, secret=secret)
    return reply(f"{name} is now {'a secret' if secret else 'an'} organisation.")


@DOMAIN.switch("join", role=Role.STORYTELLER)
def join(actor: Actor, typed: str) -> Screen:
    """+domain/join <organisation>=<characters>

    Adds members.

    Example: +domain/join The Chantry=Mack
    """
    return _membership(actor, typed, belong=True)


@DOMAIN.switch("leave", role=Role.STORYTELLER)
def leave(actor: Actor, typed: str) -> Screen:
    """+domain/leave <organisation>=<characters>

    Removes members.

    Example: +domain/leave The Chantry=Gina
    """
    return _membership(actor, typed, belong=False)


@DOMAIN.switch("delete", role=Role.STAFF)
def delete(actor: Actor, typed: str) -> Screen:
    """+domain/delete <place>

    Removes a place, and frees its owners' dots. Orders sent there will fail.

    Example: +domain/delete The Garage
    """
    return reply(
        f"{places.remove(actor, arguments.required(typed, 'Say which place.'))} is deleted."
    )


def _survey(actor: Actor, typed: str) -> Screen:
    return screens.survey(places.survey(actor, typed), loading.rules())


def _membership(actor: Actor, typed: str, *, belong: bool) -> Screen:
    name, members = arguments.split(typed, "=", "Give an organisation, an equals sign, and names.")
    if not arguments.few(members):
        raise arguments.UsageError("Name the characters.")
    who, news = organisations.set_members(actor, name, arguments.few(members), belong=belong)
    return reply(f"{who}: {news}.")


def _place_and(typed: str, what: str) -> tuple[str, str]:
    return arguments.split(typed, "=", f"Give a place, an equals sign, and {what}.")
