"""Secret NPCs and organisations: who knows of them, and making them known.

A player knows such a name while an entry in their dossier has it, so handing on, revoking and
amending all work as they do for any other entry.
"""

import re
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import F, TextField, Value
from django.db.models.functions import Cast

from influence.audit import services as audit
from influence.characters import services as characters
from influence.characters.models import Character
from influence.core.actor import Actor, Role
from influence.cycles.windows.recusal import conflicts
from influence.errors import Refusal, read_each
from influence.rulesets.v20.models import AssetDB, DossierEntry, Membership, Organisation
from influence.rulesets.v20.rules import clues
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.world import Target
from influence.rulesets.v20.services import dossiers, loading, lookups
from influence.text.names import fold


def known(actor: Actor) -> list[Target]:
    """The secret names that the actor may use. A storyteller knows them all."""
    secret = loading.secret_names()
    if secret and actor.is_storyteller:
        conflicts.note_peek(actor)
    elif secret:
        secret = clues.known_among(
            loading.own_world(actor.id, actor.now, None), str(actor.id), secret
        )
    return sorted(secret, key=lambda each: fold(each.label))


def given_away(reader: int, text: str, now: datetime) -> list[str]:
    """The secret names in this text that its reader has not learned."""
    secret = Directory.of(loading.secret_names())
    named = list(dict.fromkeys(each.target for each in secret.mentions(text)))
    if not named or Character.objects.filter(pk=reader, npc=True).exists():
        return []
    learned = clues.known_among(loading.own_world(reader, now, None), str(reader), named)
    return [each.label for each in named if each not in learned]


def assets_given_away(reader: int, text: str) -> list[str]:
    """Others' assets that this text names, and that neither a dossier nor a draft has told of.

    The capitals must match, since many assets are named with ordinary words.
    """
    within = AssetDB.objects.alias(text=Value(text)).filter(text__contains=F("db_key"))
    rows = within.exclude(db_status=AssetDB.GONE).values_list(
        "db_key", "db_owner_id", "db_owner__name"
    )
    named = [row for row in rows if re.search(rf"(?<!\w){re.escape(row[0])}(?!\w)", text)]
    own = {name for name, owner, _ in named if owner == reader}
    if not (named := [row for row in named if row[0] not in own]):
        return []
    learned = DossierEntry.objects.filter(character_id=reader).values_list("clue", flat=True)
    known = {clue["name"] for clue in learned}
    return [f"{owner}/{name}" for name, _, owner in named if name not in known]


@transaction.atomic
def who_knows(actor: Actor) -> dict[Target, list[str]]:
    """Maps each secret name to the players who know it."""
    actor.require(Role.STORYTELLER)
    secret = known(actor)
    audit.record(actor, "read", "read who knows of each secret NPC and organisation")
    # Only a dossier in which one of their ids appears need be read.
    ids = f'"({"|".join(each.id for each in secret)})"'
    telling = DossierEntry.in_force().alias(text=Cast("clue", TextField())).filter(text__regex=ids)
    readers = set(telling.values_list("character_id", flat=True)) if secret else set()
    knows = {
        reader: clues.names_in(clue for clue, *_ in entries)
        for reader, entries in loading.dossier_entries(readers).items()
    }
    for member, group in Membership.objects.values_list("character_id", "organisation_id"):
        knows.setdefault(member, set()).add(("organisation", str(group)))
    players = Character.objects.filter(pk__in=knows, npc=False).order_by("key")
    names = dict(players.exclude(status=Character.Status.RETIRED).values_list("pk", "name"))
    return {
        each: [name for pk, name in names.items() if (each.kind, each.id) in knows[pk]]
        for each in secret
    }


@transaction.atomic
def reveal_to(actor: Actor, typed: str, readers: Sequence[str]) -> tuple[str, list[str]]:
    """Puts the name into these characters' dossiers, and tells them."""
    world, target = lookups.anything(actor, typed, ("character", "organisation"))
    if not _row(target).secret:
        raise Refusal(f"{target.label} is public already.")
    clue = clues.of_target(world, target)
    told = read_each(lambda name: dossiers.tell(actor, name, clue)[1].name, readers)
    return target.label, told


@transaction.atomic
def set_secret(actor: Actor, typed: str, *, secret: bool) -> str:
    row = _row(lookups.anything(actor, typed, ("character", "organisation"))[1])
    state = "secret" if secret else "public"
    if row.secret == secret:
        raise Refusal(f"{row.name} is {state} already.")
    if not secret and fold(typed) != fold(row.name):
        raise Refusal(f"To make {row.name} public, type the name in full.", code="confirm")
    if isinstance(row, Character):
        conflicts.about_to_change(actor, row)
    else:
        conflicts.require_no_stake(actor, f"organisation:{row.pk}", row.name)
    row.secret = secret
    row.save(update_fields=["secret"])
    audit.record(actor, "change", f"made {row.name} {state}")
    return row.name


def _row(target: Target) -> Character | Organisation:
    if target.kind == "organisation":
        return Organisation.objects.get(pk=int(target.id))
    if target.kind == "character" and (who := characters.numbered(int(target.id))[0]).npc:
        return who
    raise Refusal(f"{target.label} is not an NPC or an organisation. Name one of those.")
