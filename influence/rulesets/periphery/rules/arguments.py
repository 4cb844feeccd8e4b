"""The kinds of the verbs' arguments, and what each may be chosen from."""

from collections.abc import Callable
from dataclasses import replace

from influence.cycles.seam.arguments import (
    Character,
    Choice,
    Number,
    Several,
    Tick,
    Words,
    as_typed,
)
from influence.cycles.seam.reading import TOTAL_OR_CHANGE, judged
from influence.rulesets.periphery.rules import events, holdings, lookups, staff_events
from influence.rulesets.periphery.rules.state import MOST, RULESET, Action, Event, Periphery

_SHAPE = "[ordinary|default|unstoppable] [goal:<n>] [progress:<n>] [weeks:<n>]"


def _usable(turn: Periphery) -> dict[str, str]:
    """Spheres with points that are free, or that could be retasked."""
    mobilised = {each.sphere for each in turn.all(Action, turn.actor) if _movable(turn, each)}
    return {
        sphere: f"{sphere}: {free} free"
        for sphere in holdings.standing(turn, turn.actor).held
        if (free := holdings.free(turn, turn.actor, sphere)) > 0 or sphere in mobilised
    }


def _free(turn: Periphery) -> dict[str, str]:
    return {k: v for k, v in _usable(turn).items() if holdings.free(turn, turn.actor, k) > 0}


def _known(turn: Periphery) -> list[str]:
    return holdings.known_spheres(turn, turn.actor)


def _movable(turn: Periphery, action: Action) -> bool:
    return holdings.movable(turn, action) > 0


def _can_grow(turn: Periphery, action: Action) -> bool:
    return action.state == "running" and holdings.free(turn, turn.actor, action.sphere) > 0


def _can_receive(turn: Periphery, action: Action) -> bool:
    others = (e for e in turn.all(Action, turn.actor) if e != action and e.sphere == action.sphere)
    return action.state == "running" and any(_movable(turn, each) for each in others)


def _action(offered: Callable[[Periphery, Action], bool], label: str = "") -> Choice:
    def among(turn: Periphery) -> dict[str, str]:
        own = (each for each in turn.all(Action, turn.actor) if offered(turn, each))
        return {str(each.number): events.action_heading(turn, each) for each in own}

    return Choice(among, label, read=lookups.own_action)


def _titles(turn: Periphery) -> dict[str, str]:
    known = events.known_to(turn, turn.actor)
    return {tag: events.title(turn, turn.actor, each) for tag, each in known.items()}


def _event(offered: Callable[[Periphery, Event], bool], label: str = "") -> Choice:
    def among(turn: Periphery) -> dict[str, str]:
        known = events.known_to(turn, turn.actor)
        return {tag: title for tag, title in _titles(turn).items() if offered(turn, known[tag])}

    return Choice(
        among, label, also=lambda turn: [*_titles(turn), *_titles(turn).values()], read=events.find
    )


def _is_untraced(turn: Periphery, event: Event) -> bool:
    lead = events.lead(turn, turn.actor, event)
    return event.target == turn.actor and lead is not None and not lead.traced


_OWN_SPHERE = Choice(_usable, also=_known, read=lookups.own_sphere)
_ANY_SPHERE = Choice(_known, blank="None", read=lookups.known_sphere)

RULESET.arguments(
    {
        "sphere": _OWN_SPHERE,
        "begin: sphere": _ANY_SPHERE,
        "cultivate: sphere": replace(_OWN_SPHERE, label="Sphere to use"),
        "utility: sphere": replace(_OWN_SPHERE, among=_free),
        "their sphere": replace(_ANY_SPHERE, blank="Whichever they hold"),
        "new sphere": replace(_ANY_SPHERE, label="Sphere to gain", blank="The same one"),
        "points": Number(1, MOST),
        "demobilize: points": Number(1, MOST, "Points, if not all"),
        "event": _event(lambda turn, event: event.state == "open"),
        "share: event": _event(lambda turn, event: event.scope != "public"),
        "trace: event": _event(_is_untraced, "Attack"),
        "action": _action(lambda turn, action: action.state != "spent"),
        "mobilize: action": _action(_can_grow),
        "source": replace(_action(_movable, "Take the points from"), blank="Free points"),
        "from action": _action(_movable),
        "to action": _action(_can_receive),
        "basic|moderate|big": Choice(
            lambda turn: list(turn.rules.favours), "How large", "The smallest", key="grade"
        ),
        "staff: sphere": Choice(lambda turn: list(holdings.spheres(turn)), read=as_typed),
        "staff: points": Words(
            "Points", "a new total, or a change such as +1", shape=TOTAL_OR_CHANGE
        ),
        "staff: action": Number(1, label="Their action's number", key="number"),
        "staff: event": Choice(
            lambda turn: list(staff_events.visible(turn)),
            also=lambda turn: [str(each.number) for each in turn.all(Event, "public")],
            read=staff_events.find,
        ),
        "staff event: settings": f"[public|secret] {_SHAPE} [mover:<mover>]",
        "mover": Character("Whose it is", read=judged),
        "settings": _SHAPE,
        "goal": Number(1, MOST),
        "progress": Number(0, MOST),
        "weeks": Number(0, MOST),
        "public|secret": Choice(label="Who knows of it", blank="As usual", key="scope"),
        "ordinary|default|unstoppable": Choice(label="Its nature", blank="As it is", key="nature"),
        "simple|complex": Choice(label="It is", blank="As usual", key="weight"),
        "succeeds|fails": Choice(label="Outcome", key="outcome"),
        "mobilise|upkeep|defence|trace": Choice(label="Roll", key="roll", read=lookups.roll),
        "open|secret": Choice(label="Who knows of it", blank="Its holders", key="scope"),
        "ability": Choice(lambda turn: turn.rules.defence_abilities, "Resisted with", "As usual"),
        "pool": Several(lambda turn: RULESET.traits(turn.rules), "Mobilised with"),
        "named": Tick("They also learn who is behind it"),
    }
)
