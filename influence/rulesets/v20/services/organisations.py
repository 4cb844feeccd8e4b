"""Organisations. Their members know one another, except for any secret NPCs among them."""

from collections.abc import Sequence

from django.db import transaction

from influence.audit import services as audit
from influence.characters import secrecy
from influence.characters import services as characters
from influence.core.actor import Actor, Role
from influence.cycles.windows.recusal import conflicts
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.rulesets.v20.models import Membership, Organisation
from influence.rulesets.v20.services import hiding, loading, places
from influence.text import names
from influence.text.marks import advice, mention
from influence.text.words import listed


def roster(actor: Actor) -> list[tuple[str, list[str] | None]]:
    """Each name, with its members where the actor may know them."""
    learned = {each.id for each in hiding.known(actor) if each.kind == "organisation"}
    groups = [g for g in loading.organisations().values() if not g.secret or g.id in learned]
    groups.sort(key=lambda group: names.fold(group.name))
    open_to_me = [
        group for group in groups if actor.is_storyteller or str(actor.id) in group.members
    ]
    if actor.is_storyteller:
        with transaction.atomic():
            audit.record(actor, "read", "read who belongs to each organisation")
            conflicts.note_peek(actor)
    members = {int(member) for group in open_to_me for member in group.members}
    named = characters.names_of(members - secrecy.unknown_to(actor))
    return [
        (
            group.name,
            sorted(named[int(pk)] for pk in group.members if int(pk) in named)
            if group in open_to_me
            else None,
        )
        for group in groups
    ]


@transaction.atomic
def found(actor: Actor, typed: str, members: Sequence[str], *, secret: bool = False) -> str:
    actor.require(Role.STORYTELLER)
    group = Organisation.objects.create(name=places.unused_name(typed), secret=secret)
    audit.record(actor, "change", f"made the organisation {group.name}")
    if members:
        set_members(actor, group.name, members, belong=True)
    return group.name


@transaction.atomic
def set_members(
    actor: Actor, typed: str, members: Sequence[str], *, belong: bool
) -> tuple[str, str]:
    actor.require(Role.STORYTELLER)
    group = named(typed)
    people = [conflicts.judged(actor, name, "change what they belong to") for name in members]
    Membership.objects.filter(organisation=group, character__in=people).delete()
    news = f"{'now' if belong else 'no longer'} a member of {group.name}"
    for person in {person.pk: person for person in people}.values():
        if belong:
            Membership.objects.create(organisation=group, character=person)
        audit.record(actor, "change", f"made {person.name} {news}", subject=person.pk)
        notices.tell(NoticeKind.AFFAIRS, person.pk, f"You are {news}.", actor.now)
    return listed(person.name for person in people), news


def named(typed: str) -> Organisation:
    groups = {group.name: group for group in Organisation.objects.all()}
    return names.pick(
        typed,
        groups,
        "There is no organisation called",
        advice(f"{mention('+domain/orgs')} lists them."),
    )
