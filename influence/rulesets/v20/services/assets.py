"""Looking at assets, and staff's hand on their state."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db import transaction

from influence.audit import services as audit
from influence.characters import services as characters
from influence.core.actor import Actor, Role
from influence.cycles.windows.models import Cycle
from influence.cycles.windows.recusal import conflicts
from influence.errors import Refusal
from influence.notes.models import Note
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.rulesets.v20 import typeclasses
from influence.rulesets.v20.models import AssetDB, Harm, ResourceHit
from influence.rulesets.v20.project_models import Pact
from influence.rulesets.v20.reading import assetnotes
from influence.rulesets.v20.rules import holdings, phrases
from influence.rulesets.v20.rules.world import Asset, Character, World
from influence.rulesets.v20.services import effects, loading
from influence.text import names, times
from influence.text.arguments import split_optional
from influence.text.marks import mention

_STATES = ("ready", "disabled", "destroyed")


@dataclass(frozen=True)
class Holdings:
    world: World
    owner: Character
    is_own: bool
    drafts: Sequence[tuple[str, bool]]  # asset notes with text not in force: (title, sent back)
    resources_return: datetime | None
    chosen: Asset | None = None
    note: str = ""
    borrowed: Sequence[str] = ()  # others' assets that are shared with the owner, for the owner


def columns(asset: Asset) -> dict[str, Any]:
    """What a note decides. Whether it sees spirits is a storyteller's flag, and is not here."""
    return {
        "db_key": asset.name,
        "db_level": asset.level,
        "db_areas": list(asset.areas),
        "db_expertise": list(asset.expertise),
        "db_merits": asset.merits,
        "db_stats": asset.stats,
        "db_specialties": asset.specialties,
        "db_animal": asset.animal,
        "db_ghoul_age": asset.ghoul_age,
    }


def new_row(asset: Asset, *, cycle: Cycle | None = None, **more: Any) -> AssetDB:
    """With a `cycle`, it is a hire for that cycle."""
    number = cycle.number if cycle else None
    return AssetDB(
        db_typeclass_path=typeclasses.path_for(asset.kind),
        db_owner_id=int(asset.owner),
        db_kind=asset.kind,
        db_sees_spirits=asset.sees_spirits,
        db_hired_from=number,
        db_hired_until=number,
        **columns(asset),
        **more,
    )


def look(actor: Actor, typed: str) -> Holdings:
    """To a player, any name but their own is only the name of an asset that they lack."""
    who, what = split_optional(typed, "/")
    if names.fold(who) in ("", "me", names.fold(actor.name)):
        return _holdings(actor, actor.id, what)
    if not actor.is_storyteller:
        return _holdings(actor, actor.id, typed)
    if not what and AssetDB.objects.filter(db_owner_id=actor.id, db_key__iexact=who).exists():
        return _holdings(actor, actor.id, who)
    owner = characters.subject(actor, who)
    audit.record_read(actor, owner.pk, f"{owner.name}'s assets")
    conflicts.note_peek(actor)
    return _holdings(actor, owner.pk, what)


@transaction.atomic
def set_state(actor: Actor, who: str, what: str, typed: str) -> str:
    """Reverses published harm, or imposes some. Returns what is now so."""
    actor.require(Role.STAFF)
    owner = conflicts.judged(actor, who, "change their assets")
    word, _, until = typed.partition(" ")
    state = names.pick_name(
        {"restored": "ready"}.get(word.lower(), word), _STATES, "There is no state"
    )
    if names.fold(what) == "resources":
        news = _restore_resources(owner.pk, state)
    else:
        news = _set_asset_state(actor, owner.pk, what, state, until.strip().removeprefix("until "))
    audit.record(actor, "change", f"ruled for {owner.name} that {news}", subject=owner.pk)
    notices.tell(NoticeKind.AFFAIRS, owner.pk, f"Staff have ruled that {news}.", actor.now)
    return news


@transaction.atomic
def set_sees_spirits(actor: Actor, who: str, what: str, *, sees: bool) -> str:
    owner = conflicts.judged(actor, who, "change their assets")
    asset = named(loading.holdings(owner.pk, actor.now), str(owner.pk), what, is_own=False)
    AssetDB.objects.filter(pk=int(asset.id)).update(db_sees_spirits=sees)
    news = f"{owner.name}/{asset.name} {'sees' if sees else 'does not see'} spirits"
    audit.record(actor, "change", f"ruled that {news}", subject=owner.pk)
    return news


def _holdings(actor: Actor, owner_id: int, what: str) -> Holdings:
    world = loading.holdings(owner_id, actor.now)
    owner, is_own = world.characters[str(owner_id)], owner_id == actor.id
    notes = Note.objects.filter(
        character_id=owner_id, staff_only=False, category__in=assetnotes.CATEGORIES.values()
    )
    drafts = notes.exclude(pending_text=None, returned_text=None).order_by("number")
    returns = loading.resources_down(owner_id, actor.now)[1] if owner.resources_lost else None
    waiting = [
        (title, since is None) for title, since in drafts.values_list("title", "pending_since")
    ]
    found = Holdings(world, owner, is_own, waiting, returns)
    if not what:
        shared = Pact.in_force().filter(taker=owner_id, project=None)
        borrowed = shared.values_list("giver__name", "asset__db_key")
        return replace(found, borrowed=["/".join(each) for each in borrowed]) if is_own else found
    asset = named(world, owner.id, what, is_own=is_own)
    texts = (
        notes.filter(key=names.fold(asset.name))
        .values_list("approved_text", "pending_text")
        .first()
    )
    return replace(
        found, chosen=asset, note="" if asset.hired else next(filter(None, texts or ()), "")
    )


def named(world: World, owner: str, typed: str, *, is_own: bool) -> Asset:
    if is_own:
        return phrases.own_asset(world, owner, typed)
    name = world.characters[owner].name
    ranked = sorted(world.assets_of(owner), key=lambda asset: asset.state != "gone")
    return names.pick(
        typed,
        {a.name: a for a in ranked},
        f"{name} has no asset called",
        f"See {mention(f'+assets {name}')}.",
    )


def _restore_resources(owner_id: int, state: str) -> str:
    hits = ResourceHit.in_force().filter(character_id=owner_id, reversed=False)
    latest = hits.order_by("-at", "-pk").first()
    if state != "ready" or latest is None:
        raise Refusal(
            'Resources can only be set to "ready", to reverse a hit that they have taken.'
        )
    latest.reversed = True
    latest.save()
    return "the latest hit on Resources is undone"


def _set_asset_state(actor: Actor, owner_id: int, what: str, state: str, until: str) -> str:
    world = loading.holdings(owner_id, actor.now)
    asset, zone = named(world, str(owner_id), what, is_own=False), world.rules.zone
    if asset.state == "gone" and (faults := list(holdings.slot_faults(world, asset))):
        raise Refusal(f"{asset.name} cannot come back.", faults)
    present = Harm.in_force().filter(asset_id=int(asset.id)).values_list("pk", flat=True)
    Harm.objects.filter(pk__in=list(present)).update(reversed=True)
    if state == "ready":
        return f"{asset.name} is ready for orders"
    (row,) = effects.harm_rows(
        world, {asset.id: "destroyed" if state == "destroyed" else "disabled"}, actor.now
    )
    if until:
        row.ends = times.end_of(times.read_day(until, actor.now.astimezone(zone).date()), zone)
    if row.ends <= actor.now:
        raise Refusal("That day has passed. Give one from today on.")
    row.save()
    effects.take_hold([row])
    if row.destroyed and asset.hired:
        return f"{asset.name} is destroyed"
    lasting = "; its slot reopens after" if row.destroyed else " until"
    return f"{asset.name} is {state}{lasting} {times.final_day(row.ends, zone)}"
