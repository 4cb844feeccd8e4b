"""Finding, changing and addressing a group, and declaring its verbs and events."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any, TypeVar

from influence.core import limits
from influence.cycles.seam import Person, Record, Row
from influence.cycles.seam.ruleset import Answers
from influence.errors import Refusal
from influence.rulesets.groups.rules.events import Event
from influence.rulesets.groups.rules.state import (
    RULESET,
    Action,
    Group,
    Groups,
    Invitation,
    Member,
    Part,
)
from influence.text import names
from influence.text.marks import mention
from influence.text.words import listed

Handler = TypeVar("Handler", bound=Callable[..., None])

EVENT_KINDS: list[type[Event]] = []


def order(
    *spellings: str,
    leaders: bool = False,
    proposed: bool = False,
    reads_only: bool = False,
    able: Callable[[Groups, Group], object] = lambda turn, group: True,
) -> Callable[[Handler], Handler]:
    """A member's verb. With `proposed`, it works before the group is approved too.

    Its handler is given the group, and `able` says whether the web offers it to that group now.
    """

    def is_able(turn: Groups) -> bool:
        group = acting(turn)
        if group is None or (group.proposed and not proposed):
            return False
        return (not leaders or leads(turn, group)) and bool(able(turn, group))

    def add(handler: Handler) -> Handler:
        @wraps(handler)
        def for_own_group(turn: Groups, **values: Any) -> None:
            group = own(turn)
            if group.proposed and not proposed:
                raise Refusal(
                    f"{group.name} is not founded yet. {mention('+influence')} shows what is left."
                )
            if leaders:
                require_leader(turn, group)
            handler(turn, group, **values)

        RULESET.verb(*spellings, able=is_able, reads_only=reads_only)(for_own_group)
        return handler

    return add


def on(kind: type[Event], answers: Answers[Any] | None = None) -> Callable[[Handler], Handler]:
    def add(handler: Handler) -> Handler:
        def for_its_group(turn: Groups, event: Event, **values: Any) -> None:
            if group := turn.get(Group, event.group):
                handler(turn, group, event, **values)

        RULESET.on(kind, answers=answers)(for_its_group)
        EVENT_KINDS.append(kind)
        return handler

    return add


def by_id(turn: Groups, group_id: str) -> Group:
    group = turn.get(Group, group_id)
    assert group is not None, f"no group has the id {group_id}"
    return group


def change(turn: Groups, group: Group, **fields: Any) -> Group:
    """Changes the group as it now stands, which may be newer than `group`."""
    return turn.put(replace(by_id(turn, group.id), **fields))


def of(turn: Groups, person: Person) -> Group | None:
    member = turn.get(Member, person)
    group = turn.get(Group, member.group) if member else None
    return group if group and person in group.members else None


def acting(turn: Groups) -> Group | None:
    """The actor's group, or the NPC group for which a storyteller is giving an order."""
    return by_id(turn, turn.acting_for.id) if turn.acting_for else of(turn, turn.actor)


def own(turn: Groups) -> Group:
    if group := acting(turn):
        return group
    raise Refusal("You are in no group. Use found to start one, or join if you are invited.")


def order_line(turn: Groups, words: str) -> str:
    """Mentions the next order to give, which for an NPC group is a storyteller's."""
    if turn.acting_for:
        return mention(f"+influence/staff as {own(turn).name}/{words}")
    return mention(f"+influence/add {words}")


def member(turn: Groups, group: Group, person: Person) -> Member:
    return turn.get(Member, person) or Member(character=person, group=group.id)


def present(turn: Groups, group: Group) -> list[Person]:
    return [person for person in group.members if turn.in_play(person)]


def leaders(turn: Groups, group: Group) -> list[Person]:
    """The members in play who have the highest rank lead, so a group is never without a leader."""
    ranks = {who: member(turn, group, who).rank for who in present(turn, group)}
    top = max(ranks.values(), default=0)
    return [who for who, rank in ranks.items() if rank == top]


def has_top_rank(turn: Groups, group: Group) -> bool:
    return any(member(turn, group, who).rank >= group.esotery for who in present(turn, group))


def is_unattached(turn: Groups) -> bool:
    """Whether the actor is in no group, or in one that is only proposed."""
    group = of(turn, turn.actor)
    return group is None or group.proposed


def leads(turn: Groups, group: Group) -> bool:
    return turn.actor not in group.members or turn.actor in leaders(turn, group)


def require_leader(turn: Groups, group: Group) -> None:
    if not leads(turn, group):
        ask = listed(map(turn.name, leaders(turn, group)), "or")
        raise Refusal(f"That takes a leader of {group.name}. Ask {ask}.")


def speaker(turn: Groups, group: Group, preferred: Person | None = None) -> Person | None:
    """The member who rolls or chooses for it."""
    here = present(turn, group)
    return preferred if preferred in here else next(iter(leaders(turn, group) or here), None)


def part_in(turn: Groups, action: Action) -> Part | None:
    parts = turn.all(Part, action.other) if action.other else []
    return next((p for p in parts if (p.owner, p.action) == (action.group, action.number)), None)


def touched(turn: Groups, group: Group) -> list[Person]:
    """The group's members, and those of any group that knows itself to be its ally or enemy."""
    others = [each.other for each in turn.all(Action, group.id) if part_in(turn, each)]
    others += [part.owner for part in turn.all(Part, group.id)]
    return [who for each in (group.id, *others) for who in by_id(turn, each).members]


def known(turn: Groups, group: Group | None) -> dict[str, Group]:
    """The other groups that this one, or someone in none, has heard of."""
    own_id, heard = (group.id, (*group.knows, *group.bonds)) if group else ("", ())
    return {
        each.name: each
        for each in turn.all(Group)
        if each.id != own_id and not each.proposed and (not each.secret or each.id in heard)
    }


def other(turn: Groups, group: Group, typed: str) -> Group:
    fix = f"{mention('+influence/add groups')} lists those that you know."
    return names.pick(typed, known(turn, group), "You know of no other group", fix)


def judged(turn: Groups, typed: str) -> Group:
    """Finds any group for a storyteller, who stands aside from their own."""
    # A founded group wins its name from a proposed one.
    by_name = {each.name: each for each in sorted(turn.all(Group), key=lambda g: not g.proposed)}
    fix = f"{mention('+influence/staff roster')} lists them."
    group = names.pick(typed, by_name, "There is no group", fix)
    turn.concerns(*touched(turn, group))
    return group


def introduce(turn: Groups, group: Group, to: Group) -> None:
    change(turn, group, knows=tuple(dict.fromkeys((*by_id(turn, group.id).knows, to.id))))


def checked_name(typed: str) -> str:
    name = limits.one_line(typed, limits.NAME_LENGTH, "The name")
    if "/" in name:
        raise Refusal("A name cannot hold a slash. Choose another.")
    return name


def require_free_name(turn: Groups, name: str, group_id: str = "") -> None:
    """For storytellers alone, since the group that has it may be secret."""
    for each in turn.all(Group):
        if not each.proposed and each.id != group_id and names.fold(each.name) == names.fold(name):
            raise Refusal(f"There is already a group called {each.name}. It needs another name.")


def new_id(turn: Groups) -> str:
    founder = turn.name(turn.actor)
    number = turn.number(turn.actor, "group", taken=lambda n: turn.get(Group, f"{founder} {n}"))
    return f"{founder} {number}"


def forget(turn: Groups, group: Group) -> None:
    """Drops the group, with its timers, questions and invitations."""
    for kind in EVENT_KINDS:
        for event, _ in turn.waiting(kind, group.id):
            turn.cancel(event)
    for invitation in turn.all(Invitation):
        if invitation.group == group.id:
            turn.drop(invitation)
    turn.drop(group)


def tell(turn: Groups, group: Group, heading: str, *rows: Row, prose: str = "") -> None:
    for person in present(turn, group):
        turn.tell(person, heading, *rows, prose=prose)


def ask(turn: Groups, event: Event, text: str, options: Sequence[str] = (), *also: str) -> None:
    """`also` holds the ids of any other groups that it concerns."""
    others = tuple(filter(None, also))
    people = _concerned(turn, event.group, others)
    question = f"{by_id(turn, event.group).name}: {text}"
    turn.ask_staff(replace(event, other_groups=others), question, options, concerns=people)


def next_question(turn: Groups, group: Group) -> int:
    return change(turn, group, last_question=by_id(turn, group.id).last_question + 1).last_question


def _concerned(turn: Groups, group_id: str, other_ids: Sequence[str]) -> tuple[Person, ...]:
    others = filter(None, (turn.get(Group, each) for each in other_ids))
    outsiders = (who for each in others for who in each.members)
    return tuple(dict.fromkeys((*touched(turn, by_id(turn, group_id)), *outsiders)))


@RULESET.concerned
def _concerned_now(turn: Groups, subject: Record) -> Sequence[Person]:
    match subject:
        case Event():
            group, others = subject.group, subject.other_groups
        case Action():
            group, others = subject.group, (subject.other,)
        case Group():
            group, others = subject.id, ()
        case _:
            return ()
    return _concerned(turn, group, others) if turn.get(Group, group) else ()
