"""A storyteller's rulings on an order, as typed: `difficulty 7, expertise none`."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from influence.cycles.results import OUTCOMES
from influence.errors import Refusal
from influence.rulesets.v20.rules import aiming, clues, phrases, spelling
from influence.rulesets.v20.rules.actions import ACTIONS, TABLE
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.tables import terms
from influence.rulesets.v20.rules.wording import true_name
from influence.rulesets.v20.rules.world import Asset, Order, Target, Word, World
from influence.text import names
from influence.text.arguments import few, number_between, yes_or_no
from influence.text.marks import advice, mention
from influence.text.words import listed

_NONE = ("none", "no", "nothing", "off")
_WORDS: dict[str, Word] = {
    **dict.fromkeys(("succeeds", "succeed", "success"), "succeeds"),
    **dict.fromkeys(("fails", "fail", "failure"), "fails"),
    "scene": "scene",
    "roll": "",
}
_TOP_GRADE = 20


@dataclass(frozen=True)
class Case:
    """`given` is the order as its owner left it, and `known` what they may be told."""

    world: World
    given: Order
    everything: Directory
    known: Directory


Ruler = Callable[[Case, Order, str], Order]


@dataclass(frozen=True)
class Ruling:
    """Typed rulings are read by these, and the desk's form is drawn from those with a `label`.

    `among` takes the order as it was given, and lists all its values. `suggests` names a list that
    is only offered. `applies` says whether it can be made on the order as it stands, and `suits`
    whether on its asset.
    """

    keywords: tuple[str, ...]
    apply: Ruler
    label: str = ""
    among: Callable[[Order], Mapping[str, str] | Iterable[object]] | None = None
    suggests: Literal["", "none", "expertise", "targets", "places"] = ""
    applies: Callable[[Order], object] = lambda order: True
    suits: Callable[[Asset], object] = lambda asset: True


def rule(case: Case, order: Order, typed: str) -> Order:
    for ruling in _each_ruling(typed):
        if dice := _SOME_DICE.fullmatch(ruling):
            if dice[2]:
                raise Refusal(
                    "A ruling cannot spend a player's Influence. To add or take dice, rule "
                    f"modifier {dice[1]}. To take away Influence dice, rule strike."
                )
            keyword, value = "modifier", dice[1]
        else:
            keyword, value = _split(ruling)
        value = quoted[1] if (quoted := re.fullmatch('"([^"]*)"', value)) else value
        if names.fold(keyword) in ACTIONS:
            keyword, value = "action", ruling
        elif names.fold(keyword) in _WORDS:
            keyword, value = "outcome", ruling
        order = names.pick(keyword, _RULERS, "There is no ruling", _CHOICES)(case, order, value)
    order = aiming.settled(case.world, order)
    guarded = order.target if order.is_guard else None
    if guarded and (guarded.kind, guarded.id) == ("character", order.owner):
        # It gives nothing away to tell someone that it is they who are guarded.
        order = replace(order, target=replace(guarded, label=true_name(guarded, case.world)))
    if order.word and order.is_guard:
        raise Refusal("A guard has no outcome of its own. Rule on the order that it meets.")
    if order.word and not order.action:
        raise Refusal("No one has read that order yet. Rule on its action first.")
    return order


def changes(world: World, given: Order, ruled: Order) -> list[str]:
    """How the ruled order differs from its owner's, in the words that rule it."""

    def said(order: Order) -> dict[str, object]:
        return {
            "action": order.action,
            "target": order.target and true_name(order.target, world),
            "at": order.at and true_name(order.at, world),
            "difficulty": order.difficulty,
            "expertise": order.expertise,
            "target expertise": order.target_expertise,
            "target modifier": f"{order.target_modifier:+}",
            "influence": str(order.influence),
            "modifier": f"{order.modifier:+}",
            "pool": order.traits,
            "facts": ", ".join(_fact_names(world, order)),
            "outcome": f"{order.word} {order.grade}" if order.grade else order.word,
            "allow": "yes" if order.allowed else "",
        }

    before = said(given)
    return [
        f"{key} {value or 'none'}" for key, value in said(ruled).items() if value != before[key]
    ]


def target_expertise(world: World, order: Order, typed: str) -> str:
    if not order.spec.is_strike or not order.target or order.target.kind != "asset":
        raise Refusal("A target's expertise counts only when an asset is crippled or attacked.")
    return spelling.expertise_of(world.assets[order.target.id], typed)


def retainer_pool(world: World, order: Order, typed: str) -> str:
    asset = world.assets[order.asset]
    if asset.kind != "retainer":
        raise Refusal(f"{asset.name} is not a retainer, so has no traits. Use a modifier.")
    if len(terms(typed[:200])) > 4:
        raise Refusal("A pool adds up to four traits, as in Wits + Streetwise.")
    return " + ".join(
        "/".join(spelling.trait(name, world.rules, asset.stats) for name in term)
        for term in terms(typed[:200])
    )


def _fact_names(world: World, order: Order) -> list[str]:
    if not order.facts or not order.target:
        return []
    known = {clue.key: clue.name for clue in clues.about(world, world.characters[order.target.id])}
    return [known[key] for key in order.facts if key in known]


def _action(case: Case, order: Order, typed: str) -> Order:
    action, rest = phrases.leading_action(typed)
    target, _, place = f" {rest}".partition(" at ")
    order = replace(order, action=action, target_expertise="")
    order = _target(case, order, target) if target.strip() else order
    return _place(case, order, place) if place else order


def _pick(case: Case, order: Order, typed: str) -> Order:
    return phrases.picked(replace(order, choices=case.given.choices), typed)


def _target(case: Case, order: Order, typed: str) -> Order:
    target = _aim(case, typed, aiming.preferred_kinds(order.action), case.given.target)
    if target and target.kind == "place":
        unplaced = order.target and order.target.kind == "unplaced"
        return replace(order, at=target, target=None if unplaced else order.target)
    return replace(order, target=target, target_expertise="", target_modifier=0, facts=())


def _place(case: Case, order: Order, typed: str) -> Order:
    return replace(order, at=_aim(case, typed, ("place",), case.given.at))


def _aim(case: Case, typed: str, kinds: tuple[str, ...], given: Target | None) -> Target | None:
    if names.fold(typed) in _NONE:
        return None
    target = aiming.look_up(typed, case.everything, kinds)
    if target is None or target.kind == "unplaced":
        near = case.everything.closest(typed)
        fix = (
            f"Did you mean {near}?"
            if near
            else advice(f"Use none, or add it with {mention('+domain')} or {mention('+npc')}.")
        )
        raise Refusal(f"Nothing is called {names.quoted(typed)}. {fix}")
    return replace(target, label=_owners_word_for(target, case, given))


def _owners_word_for(target: Target, case: Case, given: Target | None) -> str:
    """It goes into their report, where even a public name could answer what they asked."""
    order = case.given
    theirs = [aim for aim in (order.target, order.at) if aim]
    if order.action is None:
        named = {m.target for m in case.known.mentions(order.text) if m.target.kind == target.kind}
        theirs += named if len(named) == 1 else ()
    for aim in theirs:
        if (aim.kind, aim.id) == (target.kind, target.id):
            return aim.label
    if given and given.kind == "unplaced":
        return f'"{given.label}"'
    if given is None and order.action:
        return ""
    return "an unnamed place" if target.kind == "place" else "someone"


def _difficulty(case: Case, order: Order, typed: str) -> Order:
    if order.is_guard:
        raise Refusal("A guard's difficulty comes from whoever it meets. Use a modifier.")
    if names.fold(typed) in _NONE:
        return replace(order, difficulty=None)
    return replace(order, difficulty=number_between(typed, "the difficulty", 2, 10))


def _expertise(case: Case, order: Order, typed: str) -> Order:
    asset = case.world.assets[order.asset]
    none = names.fold(typed) in _NONE
    return replace(order, expertise="" if none else spelling.expertise_of(asset, typed))


def _target_expertise(case: Case, order: Order, typed: str) -> Order:
    none = names.fold(typed) in _NONE
    return replace(
        order, target_expertise="" if none else target_expertise(case.world, order, typed)
    )


def _influence(case: Case, order: Order, typed: str) -> Order:
    kept = "0" if names.fold(typed) in _NONE else typed
    what = "the Influence dice that still count"
    return replace(order, influence=number_between(kept, what, 0, case.given.influence))


def _strike(case: Case, order: Order, typed: str) -> Order:
    most = case.given.influence
    everything = names.fold(typed) in ("", "all", "influence")
    struck = most if everything else number_between(typed, "the dice to strike", 0, most)
    return replace(order, influence=most - struck)


def _modifier(case: Case, order: Order, typed: str) -> Order:
    return replace(order, modifier=number_between(typed, "the dice to add or take", -20, 20))


def _target_modifier(case: Case, order: Order, typed: str) -> Order:
    if not order.spec.resisted_by or not case.world.person_behind(order.target):
        raise Refusal("A target rolls only when it is surveilled, crippled or attacked.")
    return replace(order, target_modifier=number_between(typed, "the dice to add or take", -20, 20))


def _pool(case: Case, order: Order, typed: str) -> Order:
    none = names.fold(typed) in _NONE
    return replace(order, traits="" if none else retainer_pool(case.world, order, typed))


def _facts(case: Case, order: Order, typed: str) -> Order:
    if order.spec.finds != "clues" or not order.target or order.target.kind != "character":
        raise Refusal("Facts can be chosen only for an uncover aimed at a character.")
    if names.fold(typed) in _NONE:
        return replace(order, facts=())
    victim = case.world.characters[order.target.id]
    keys = {clue.name: clue.key for clue in clues.about(case.world, victim)}
    wanted = (name.rpartition("/")[2] for name in few(typed))
    chosen = (names.pick(name, keys, f"{victim.name} has nothing called") for name in wanted)
    return replace(order, facts=tuple(chosen))


def _outcome(case: Case, order: Order, typed: str) -> Order:
    said, grade = _split(typed)
    if names.fold(typed) in _NONE:
        return replace(order, word="", grade=0)
    word = names.pick(said, _WORDS, "There is no outcome", "Use succeeds, fails, scene or roll.")
    if word == "succeeds":
        grade = grade.lower().removeprefix("grade").removeprefix("by").strip() or "1"
        return replace(order, word=word, grade=number_between(grade, "the grade", 1, _TOP_GRADE))
    if grade and not (word == "scene" and names.fold(grade) in _NONE):
        raise Refusal(f"Only succeeds takes a grade. Leave out {names.quoted(grade)}.")
    return replace(order, word="" if grade else word, grade=0)


def _allow(case: Case, order: Order, typed: str) -> Order:
    if not order.lent_to:
        raise Refusal("Only an action that is lent to another needs your leave.")
    wanted = names.fold(typed) not in _NONE and yes_or_no(typed or "yes", "whether it is allowed")
    return replace(order, allowed=wanted)


def _dice(order: Order) -> list[str]:
    return [f"{dice:+}" for dice in range(-10, 11)]


def _is_no_guard(order: Order) -> bool:
    return not order.is_guard


RULINGS = (
    Ruling(
        ("difficulty", "diff"),
        _difficulty,
        "Difficulty",
        lambda order: range(2, 11),
        applies=_is_no_guard,
    ),
    Ruling(("outcome",), _outcome, "Outcome", lambda order: OUTCOMES, applies=_is_no_guard),
    Ruling(
        ("allow",),
        _allow,
        "Allow the help",
        lambda order: ("yes", "no"),
        applies=lambda order: order.lent_to,
    ),
    Ruling(("modifier", "mod"), _modifier, "Modifier", _dice),
    Ruling(("action",), _action, "Action", lambda order: {k: e.title for k, e in TABLE.items()}),
    Ruling(("pick",), _pick),
    Ruling(("target",), _target, "Target", suggests="targets"),
    Ruling(("at", "place"), _place, "Place", suggests="places"),
    Ruling(
        ("expertise", "specialty"),
        _expertise,
        "Expertise",
        suggests="expertise",
        suits=lambda asset: asset.expertise or asset.specialties,
    ),
    Ruling(("influence",), _influence, "Influence dice", lambda order: range(order.influence + 1)),
    Ruling(("strike",), _strike),
    Ruling(("pool",), _pool, "A retainer's traits", suits=lambda asset: asset.kind == "retainer"),
    Ruling(
        ("target modifier",),
        _target_modifier,
        "Target's modifier",
        _dice,
        applies=lambda order: order.spec.resisted_by,
    ),
    Ruling(
        ("target expertise",),
        _target_expertise,
        "Target's expertise",
        suggests="none",
        applies=lambda order: (
            order.spec.is_strike and order.target and order.target.kind == "asset"
        ),
    ),
    Ruling(
        ("facts",), _facts, "Uncover these first", applies=lambda order: order.spec.finds == "clues"
    ),
)
_RULERS = {keyword: each.apply for each in RULINGS for keyword in each.keywords}
_SHOWN = [each.keywords[0] for each in RULINGS if each.apply is not _outcome]
_CHOICES = f"Use {listed([*_SHOWN, 'succeeds', 'fails', 'scene', 'void', 'clear'], 'or')}."
# A value in double quotes is taken whole, though a keyword follows a comma in it.
_NEXT_RULING = re.compile(
    rf"""[,;] ?(?=(?:{"|".join([*_RULERS, *_WORDS])})\b)(?=[^"]*(?:"[^"]*"[^"]*)*$)""",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(?:pick|diff|mod|influence|strike|target.mod|[+-][0-9])", re.IGNORECASE)
_AFTER_A_NUMBER = re.compile(r"[,;] ?")
_SOME_DICE = re.compile(r"([+-][0-9]{1,3})( influence)?(?: dice| die)?", re.IGNORECASE)
_RULING = re.compile(r"(target[ _-](?:expertise|modifier)|[a-z]*)[ :=]*(.*)", re.IGNORECASE)


def _each_ruling(typed: str) -> Iterator[str]:
    """A name may have a comma in it, but after a number a comma always starts another ruling."""
    for ruling in _NEXT_RULING.split(" ".join(typed.split())):
        yield from (
            filter(None, _AFTER_A_NUMBER.split(ruling)) if _NUMBERED.match(ruling) else [ruling]
        )


def _split(ruling: str) -> tuple[str, str]:
    parts = _RULING.fullmatch(ruling)
    assert parts is not None
    return parts[1] or ruling, parts[2]
