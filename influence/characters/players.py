"""The people behind the characters: whose is whose, so that staff who play can stand aside."""

from collections import defaultdict
from collections.abc import Collection

from django.db import transaction
from django.db.models import Q, QuerySet, Subquery

from influence.audit import services as audit
from influence.characters import services, sheets
from influence.characters.models import Character
from influence.core.actor import Actor, Role
from influence.errors import Refusal


def own_ids(actor: Actor) -> frozenset[int]:
    """The actor, the other characters of their account, and their declared alts. No NPCs."""
    if "own" not in actor.memo:
        actor.memo["own"] = [actor.id, *(pk for (pk,) in _played_with(actor.id))]
    return frozenset(actor.memo["own"])


def _played_with(character: int) -> list[tuple[int]]:
    account = Subquery(Character.objects.filter(pk=character).values("account_id")[:1])
    theirs = Q(account_id=account) | Q(declared_account_id=account)
    return list(Character.objects.filter(theirs, npc=False).values_list("pk"))


def other_storytellers(own: frozenset[int]) -> list[frozenset[int]]:
    """Returns one set for each other storyteller, holding that storyteller's own characters."""
    staff = Character.objects.filter(last_role__gte=Role.STORYTELLER).exclude(pk__in=own)
    accounts = set(staff.values_list("account_id", flat=True)) - {None}
    theirs = Character.objects.filter(
        Q(account_id__in=accounts) | Q(declared_account_id__in=accounts), npc=False
    )
    by_account = defaultdict(set)
    for pk, *players in theirs.values_list("pk", "account_id", "declared_account_id"):
        for account in accounts.intersection(players):
            by_account[account].add(pk)
    return [frozenset(ids) for ids in by_account.values()]


def of_storytellers() -> QuerySet[Character]:
    """Every character that is some storyteller's own."""
    accounts = Character.objects.filter(last_role__gte=Role.STORYTELLER).values("account_id")
    theirs = Q(account_id__in=accounts) | Q(declared_account_id__in=accounts)
    return Character.objects.filter(theirs, npc=False)


def off_limits(actor: Actor) -> frozenset[int]:
    """A storyteller stands aside for their own characters, unless they are the last resort."""
    own = own_ids(actor)
    return own - own.intersection(*other_storytellers(own)) if actor.is_owner else own


def may_judge(actor: Actor, character_id: int) -> bool:
    return actor.is_storyteller and character_id not in off_limits(actor)


def may_judge_all(actor: Actor, character_ids: Collection[int]) -> bool:
    """Whether they may rule on a matter about these characters, if only as the last resort."""
    own = own_ids(actor)
    if own.isdisjoint(character_ids):
        return actor.is_storyteller
    return actor.is_owner and not any(
        ids.isdisjoint(character_ids) for ids in other_storytellers(own)
    )


def storytellers() -> dict[int, frozenset[int]]:
    """Maps each storyteller to their own characters, so that notices can leave them out."""
    staff = Character.objects.filter(last_role__gte=Role.STORYTELLER).values_list("pk", flat=True)
    players = other_storytellers(frozenset())
    return {pk: frozenset([pk]).union(*(own for own in players if pk in own)) for pk in staff}


def judged(actor: Actor, typed: str, doing: str) -> Character:
    """A character whom this storyteller may change. `doing` completes "must ..."."""
    actor.require(Role.STORYTELLER)
    character = services.subject(actor, typed)
    if not may_judge(actor, character.pk):
        raise Refusal(f"{character.name} is your own, so another storyteller must {doing}.")
    return character


@transaction.atomic
def declare_alt(
    actor: Actor, alt_name: str, player_name: str
) -> tuple[Character, Character | None]:
    """Declares whose alt a character is, or withdraws that. Only staff may speak for another."""
    actor.require(Role.STORYTELLER)
    alt = services.find(actor, alt_name)
    player = services.subject(actor, player_name) if player_name else None
    if alt.declared_account_id or player is None or player.pk != actor.id:
        actor.require(Role.STAFF)
        judged(actor, alt.name, "change whose alt they are")
    if alt.npc:
        raise Refusal(f"{alt.name} is an NPC, and so is no one's own character.")
    if player and player.account_id is None:
        raise Refusal(f"{player.name} has not logged in yet. Ask them to, then try again.")
    alt.declared_account_id = player.account_id if player else None
    alt.save(update_fields=["declared_account_id"])
    whose = f"{player.name}'s alt" if player else "no one's alt"
    audit.record(actor, "change", f"declared {alt.name} to be {whose}", subject=alt.pk)
    return alt, player


def alts(actor: Actor) -> list[Character]:
    actor.require(Role.STORYTELLER)
    return list(Character.objects.filter(pk__in=own_ids(actor)).order_by("key"))


def also_plays(actor: Actor) -> bool:
    """Whether one of this storyteller's characters has a sheet, and someone else could step in."""
    own = own_ids(actor)
    return _has_sheet(own) and not (actor.is_owner and not other_storytellers(own))


def has_neutral_colleague(actor: Actor) -> bool:
    """Whether some other storyteller plays no character."""
    return not all(map(_has_sheet, other_storytellers(own_ids(actor))))


def _has_sheet(character_ids: Collection[int]) -> bool:
    theirs = Character.objects.filter(pk__in=character_ids)
    people = [sheets.Person(each.pk, each.name, each.object_id) for each in theirs]
    host = sheets.adapter()
    return any(each.traits for each in theirs) or bool(host and any(host.read(people).values()))
