"""The kinds of the verbs' arguments, and what each may be chosen from."""

from functools import partial

from influence.cycles.seam.arguments import Character, Choice, Number, Tick, Words
from influence.rulesets.periphery.rules import events, holdings, staff_events
from influence.rulesets.periphery.rules.reading import MOST
from influence.rulesets.periphery.rules.state import RULESET, Action, Periphery

_SHAPE = "[ordinary|default|unstoppable] [goal:<n>] [progress:<n>] [weeks:<n>]"


def _held(turn: Periphery) -> dict[str, str]:
    spheres = holdings.standing(turn, turn.actor).held
    return {each: f"{each}: {holdings.free(turn, turn.actor, each)} free" for each in spheres}


def _known(turn: Periphery) -> list[str]:
    return holdings.known_spheres(turn, turn.actor)


def _actions(turn: Periphery, state: str = "") -> dict[str, str]:
    own = (each for each in turn.all(Action, turn.actor) if state in ("", each.state))
    return {str(each.number): events.action_heading(turn, each) for each in own}


def _events(turn: Periphery, only: str = "open") -> dict[str, str]:
    return {
        tag: events.title(turn, turn.actor, each)
        for tag, each in events.known_to(turn, turn.actor).items()
        if {
            "open": each.state == "open",
            "secret": each.scope != "public",
            "attacks": each.target == turn.actor,
        }[only]
    }


_running = partial(_actions, state="running")

RULESET.arguments(
    {
        "sphere": Choice(_held),
        "begin: sphere": Choice(_known, blank="None"),
        "cultivate: sphere": Choice(_held, "Sphere to use"),
        "their sphere": Choice(_known, blank="Whichever they hold"),
        "new sphere": Choice(_known, "Sphere to gain", "The same one"),
        "points": Number(1, MOST),
        "demobilize: points": Number(1, MOST, "Points, if not all"),
        "event": Choice(_events),
        "share: event": Choice(partial(_events, only="secret")),
        "trace: event": Choice(partial(_events, only="attacks"), "Attack"),
        "action": Choice(_actions),
        "mobilize: action": Choice(_running),
        "boost: action": Choice(_running, "Take the points from", "Free points"),
        "block: action": Choice(_running, "Take the points from", "Free points"),
        "from action": Choice(_running),
        "to action": Choice(_running),
        "basic|moderate|big": Choice(label="How large", blank="The smallest"),
        "staff: sphere": Choice(lambda turn: list(holdings.spheres(turn))),
        "staff: points": Words("Points", "a new total, or a change such as +1"),
        "staff: action": Number(1, label="Their action's number"),
        "staff: event": Choice(lambda turn: list(staff_events.visible(turn))),
        "staff event: settings": f"[public|secret] {_SHAPE} [mover:<character>]",
        "staff event: character": Character("Whose it is"),
        "settings": _SHAPE,
        "public|secret": Choice(label="Who knows of it", blank="As usual"),
        "ordinary|default|unstoppable": Choice(label="Its nature", blank="As it is"),
        "simple|complex": Choice(label="It is", blank="As usual"),
        "ability": Choice(lambda turn: turn.rules.defence_abilities, "Resisted with", "As usual"),
        "open": Tick("Everyone knows of it"),
        "named": Tick("They also learn who is behind it"),
    }
)
