"""What a character knows of others, and passing it on."""

from collections.abc import Callable
from dataclasses import asdict
from datetime import datetime

from django.db import transaction

from influence.audit import services as audit
from influence.characters import players
from influence.characters import services as characters
from influence.characters.models import Character
from influence.characters.secrecy import Discoveries
from influence.core.actor import Actor
from influence.cycles.windows.recusal import conflicts
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.rulesets.v20.models import AssetDB, DossierEntry, Stake
from influence.rulesets.v20.rules import clues
from influence.rulesets.v20.rules.world import Clue
from influence.rulesets.v20.services import loading, lookups, orders
from influence.text import names
from influence.text.arguments import as_number
from influence.text.marks import advice, mention, named

Entry = tuple[Clue, datetime, str]


class Dossiers(Discoveries):
    def characters_known_to(self, reader: int) -> set[int]:
        named = clues.names_in(clue for clue, *_ in _entries(reader))
        return {int(pk) for kind, pk in named if kind == "character"}


def dossier(actor: Actor, name: str) -> tuple[Character, list[Entry]]:
    who = characters.subject(actor, name)
    audit.record_read(actor, who.pk, f"{who.name}'s dossier")
    return who, _entries_shown_to(actor, who.pk)


@transaction.atomic
def hand_over(actor: Actor, typed: str, name: str) -> tuple[Clue, Character]:
    """An entry of one's own dossier, or an asset or place of one's own.

    Whether they had it already stays their secret.
    """
    world = loading.own_world(actor.id, actor.now, None)
    me = world.characters[str(actor.id)]
    orders.require_active(me)
    own = [clues.of_asset(world, asset) for asset in world.assets.values() if asset.exists]
    own += [clues.of_place(place, me) for place in world.places_of(me.id)]
    entries = _entries(actor.id)
    clue = _pick(typed, [clue for clue, *_ in entries], own, "Your dossier")
    to = characters.addressee(actor, name)
    if to.pk == actor.id:
        raise Refusal("You know that already. Name someone else.")
    learned = next((when for each, when, _ in entries if each == clue), actor.now)
    _add(to, clue, learned, f"from {actor.name}")
    _log(actor, f"handed {to.name} the dossier entry {clue.label}", to, clue)
    notices.tell(
        NoticeKind.AFFAIRS, to.pk, f"{named(actor.name)} tells you of {_told(clue)}", actor.now
    )
    return clue, to


def grant(actor: Actor, name: str, typed: str) -> tuple[Clue, Character]:
    kinds = ("asset", "resources", "place")
    return tell(actor, name, clues.of_target(*lookups.anything(actor, typed, kinds)))


@transaction.atomic
def tell(actor: Actor, name: str, clue: Clue) -> tuple[Clue, Character]:
    to = conflicts.judged(actor, name, "add to their dossier")
    if _about_their_own(actor)(clue):
        raise Refusal(f"{clue.label} is your own, so another storyteller must grant it.")
    _add(to, clue, actor.now, "a storyteller")
    _log(actor, f"granted {to.name} the dossier entry {clue.label}", to, clue)
    notices.tell(NoticeKind.AFFAIRS, to.pk, f"You learn of {_told(clue)}", actor.now)
    return clue, to


@transaction.atomic
def revoke(actor: Actor, name: str, typed: str) -> tuple[Clue, Character]:
    who = conflicts.judged(actor, name, "change their dossier")
    shown = [clue for clue, *_ in _entries_shown_to(actor, who.pk)]
    clue = _pick(typed, shown, [], f"{who.name}'s dossier")
    theirs = DossierEntry.in_force().filter(character=who)
    copies = theirs.values_list("pk", "clue")
    same = [pk for pk, content in copies if _about_the_same(Clue(**content), clue)]
    DossierEntry.objects.filter(pk__in=same).delete()
    _log(actor, f"took {clue.label} out of {who.name}'s dossier", who, clue)
    notices.tell(
        NoticeKind.AFFAIRS,
        who.pk,
        f"A storyteller has taken {clue.label} out of your dossier.",
        actor.now,
    )
    return clue, who


def _entries(reader: int) -> list[Entry]:
    return loading.dossier_entries({reader}).get(reader, [])


def _entries_shown_to(actor: Actor, reader: int) -> list[Entry]:
    """A storyteller does not learn who has found out what of their own characters."""
    if not actor.is_storyteller or reader in players.own_ids(actor):
        return _entries(reader)
    is_theirs = _about_their_own(actor)
    return [entry for entry in _entries(reader) if not is_theirs(entry[0])]


def _about_their_own(actor: Actor) -> Callable[[Clue], bool]:
    own = players.off_limits(actor)
    assets = AssetDB.objects.filter(db_owner_id__in=own).values_list("pk", flat=True)
    places = Stake.objects.filter(character_id__in=own, owner=True).values_list("place", flat=True)
    things = {*(("asset", str(pk)) for pk in assets), *(("place", str(pk)) for pk in places)}
    return lambda clue: clue.owner in map(str, own) or (clue.kind, clue.subject) in things


def _log(actor: Actor, text: str, reader: Character, clue: Clue) -> None:
    """Hidden from whoever the entry is about, whether or not the entry itself says who that is."""
    owners = {int(clue.owner)} if clue.owner else set()
    if clue.kind == "asset":
        asset = AssetDB.objects.filter(pk=int(clue.subject))
        owners.update(asset.values_list("db_owner_id", flat=True))
    elif clue.kind == "place":
        stakes = Stake.objects.filter(place_id=int(clue.subject), owner=True)
        owners.update(stakes.values_list("character_id", flat=True))
    audit.record(actor, "change", text, subject=reader.pk, concerns=sorted(owners))


def _about_the_same(one: Clue, other: Clue) -> bool:
    """An asset is one entry, with its owner known or not."""
    return (
        one.subject == other.subject if one.kind == other.kind == "asset" else one.key == other.key
    )


def _pick(typed: str, known: list[Clue], own: list[Clue], whose: str) -> Clue:
    number = as_number(typed)
    if number is not None and 1 <= number <= len(known):
        return known[number - 1]
    wanted = names.fold(typed)
    exact = [c for c in (*known, *own) if wanted in (names.fold(c.label), names.fold(c.name))]
    if len({clue.key for clue in exact}) > 1:
        raise Refusal(
            f"Several entries are called {names.quoted(typed)}. Give <owner>/<name>, or its "
            f"number in {mention('+influence/dossier')}."
        )
    if exact:
        return exact[-1]
    options = {clue.label: clue for clue in (*own, *known)}
    return names.pick(
        typed, options, f"{whose} has no entry", f"See {mention('+influence/dossier')}."
    )


def _add(to: Character, clue: Clue, learned: datetime, source: str) -> None:
    DossierEntry.objects.create(character=to, clue=asdict(clue), learned_at=learned, source=source)


def _told(clue: Clue) -> str:
    return f"{clue.label}, {clue.detail}." + advice(
        f" It is in your {mention('+influence/dossier')}."
    )
