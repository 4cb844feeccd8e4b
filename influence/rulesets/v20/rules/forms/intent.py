"""What an action asks for: which action, at whom, and where. In doubt, it is left unread."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from influence.errors import Refusal
from influence.rulesets.v20.rules import aiming, pools, spelling
from influence.rulesets.v20.rules.actions import ACTIONS, GUARDS, STRIKES, WATCHES, Action
from influence.rulesets.v20.rules.directory import Directory, Mention
from influence.rulesets.v20.rules.forms import cues, doubts
from influence.rulesets.v20.rules.forms.cues import Cue
from influence.rulesets.v20.rules.forms.prose import Prose, as_typed
from influence.rulesets.v20.rules.world import Order, Target, World
from influence.text import fields

UNREAD = "unclear"  # the Action Type that a printed form gives an order that no one has read

_ORDINARY_VERBS = ("act", "secure", "defend", "track", "tail", "monitor", "gather", "uncover")
_PERSONAL_GUARDS = ("counterintel", "defend")
_AT_A_PLACE = (*WATCHES, "scout")
_NEAR = 20  # characters
_THEIR_DOINGS = re.compile(r"'s? (?:every |daily )?(?:move|whereabouts|activit|comings|step)", re.I)
_MYSELF = re.compile(r"(?:me|myself|self|my (?:person|back|character|pc))\b", re.IGNORECASE)
_MINE = re.compile(r"\b(?:me|myself|my)\b", re.IGNORECASE)
_SHIELDS = re.compile(r"\b(?:protect|guard|cover|screen|shield)\w* (?:the )?$", re.IGNORECASE)
_THREAT = re.compile(r"\b(?:against|from) (?:the )?$", re.IGNORECASE)
_NO_WARD = re.compile(rf"{_THREAT.pattern}|\. $", re.IGNORECASE)
_AFTER_A_NAME = re.compile(r" ?[(,]| - | at ")


def read_intent(
    world: World, directory: Directory, blank: Order, said: Mapping[str, str]
) -> tuple[Order, bool]:
    """The order, and whether its action was named outright rather than inferred."""
    verb = _verb(said)
    prose = Prose(world, directory, blank, f"{verb}: {blank.text}" if verb else blank.text)
    outright = Cue(verb, len(verb), verb) if verb in ACTIONS else _named(world, blank, prose)
    kinds = aiming.preferred_kinds(outright.action if outright else None)
    order = replace(
        blank,
        target=_labelled(said.get("target", ""), directory, kinds),
        at=_labelled(said.get("location", ""), directory, ("place",)),
    )
    cue = None if verb == UNREAD else outright or _inferred(world, order, prose)
    order = replace(order, action=cue.action if cue else None)
    if not (verb and {"target", "location"} <= said.keys()):  # else the labels say it all
        order = _aimed(order, cue.end if cue else 0, prose)
    spelled_out = verb in ACTIONS and ("target" in said or "location" in said)
    if cue and not spelled_out and doubts.about(order, cue.end, prose, inferred=not outright):
        order = replace(order, action=None)

    marks = said.get("marks", "").lower().split()
    lethal = marks[:1] == ["lethal"] or (not verb and cues.asks_for_lethal(prose.text))
    violent = order.action in ("attack", "secure", "defend")
    in_words = order.is_guard and not verb and cues.said(cues.STANDING, prose.text) is not None
    order = replace(order, lethal=lethal and violent, standing="standing" in marks or in_words)
    return aiming.settled(world, order), outright is not None


def _verb(said: Mapping[str, str]) -> str:
    """The Action Type: an action's own name, or else the player's words."""
    typed = fields.bare(said.get("verb", ""))
    with suppress(Refusal):
        return spelling.action(typed) if len(typed) > 2 else typed
    return typed


def _labelled(value: str, directory: Directory, kinds: tuple[str, ...]) -> Target | None:
    """A Target or Location. "Gina (the harpy)" is Gina, and "Gina's driver" is not."""
    typed = fields.bare(value)
    name = _AFTER_A_NAME.split(typed, maxsplit=1)[0]
    known = directory.exact(typed, kinds) or directory.exact(name, kinds)
    return known or aiming.look_up(typed, directory, kinds)


def _named(world: World, order: Order, prose: Prose) -> Cue | None:
    """The action that the prose opens with, unless that is only a turn of phrase."""
    cue, asset = cues.named(prose.text), world.assets[order.asset]
    if cue is None:
        return None
    able, clause = pools.actions_of(asset, world.rules), prose.clause(cue.end)
    aimed = not clause or prose.leading(cue.end) is not None
    if cue.name in STRIKES and not aimed and not clause[:1].isupper():
        return None  # "attack the problem from both ends"
    if cue.name in _ORDINARY_VERBS and cue.action not in able:
        return None  # an ally may well "secure a warrant"
    if cue.name == "gather" and cues.everyday(clause, ["rumors"]):
        return Cue("rumors", cue.end, cue.name)
    if cue.name in ("secure", "defend", "track", "uncover") and asset.kind != "backup":
        return cue if aimed or _MYSELF.match(clause) else None
    return None if cue.name == "act" and clause.startswith("as ") else cue


def _inferred(world: World, order: Order, prose: Prose) -> Cue | None:
    asset = world.assets[order.asset]
    able = pools.actions_of(asset, world.rules)
    found = cues.everyday(prose.text, able)
    found += _guarding(able, prose)
    found = sorted(found, key=lambda cue: cue.end) or _watching(world, order, able, prose)
    if _may_be_a_strike(order, asset.kind, found, prose):
        return None
    if len(found) > 1 and found[0].action == "gather":
        # "Find out" may lead in to something narrower.
        narrower = found[1].action in ("uncover", "rumors") and found[1].end - found[0].end <= _NEAR
        return found[narrower]
    if found:
        return found[0]
    if asset.kind == "ally" and prose.text:
        return Cue("act", 0)
    curious = cues.said(cues.CURIOUS, prose.text) or order.target or prose.others()
    beyond_it = cues.everyday(prose.text) or cues.said(cues.GUARDING, prose.text)
    return Cue("gather", 0) if asset.kind == "contact" and curious and not beyond_it else None


def _may_be_a_strike(order: Order, kind: str, found: list[Cue], prose: Prose) -> bool:
    hostile = cues.said(cues.HOSTILE, prose.text)
    if hostile is None:
        return False
    if kind == "ally":  # its errands are often rough, but only a cripple harms an asset
        aims = [order.target, *(mention.target for mention in prose.others())]
        holdings = any(aim and aim.kind in ("asset", "resources") for aim in aims)
        return holdings or hostile[0].lower().startswith(("crippl", "attack"))
    # "Guard the door and shoot intruders" is a guard; "follow Gina and shoot her" is no tail.
    excused = [cue for cue in found if cue.action in GUARDS or kind == "contact"]
    return not (excused and excused[0].end <= hostile.start())


def _guarding(able: tuple[Action, ...], prose: Prose) -> list[Cue]:
    word = cues.ordered(cues.GUARDING, prose.text)
    if word is None:
        return []
    ward = prose.leading(word.end())
    of_a_place = ward.target.kind == "place" if ward else prose.place(word.end()) is not None
    choices: list[Action] = ["secure", "monitor"] if of_a_place else ["defend"]
    if _MYSELF.match(prose.clause(word.end())):
        choices = ["defend", "counterintel"]
    return [Cue(action, word.end()) for action in choices if action in able][:1]


def _watching(world: World, order: Order, able: tuple[Action, ...], prose: Prose) -> list[Cue]:
    """Watching a person is a tail. Watching a place guards it if it is friendly."""
    word = cues.ordered(cues.WATCHING, prose.text)
    if word is None:
        return []
    leading = prose.leading(word.end())
    watched = order.target or (leading.target if leading else order.at or prose.place())
    if watched is None or (word[0].lower().endswith("over") and watched.kind != "place"):
        return []
    choices: list[Action] = ["surveil"]
    if watched.kind == "place" or watched is order.at:
        place = world.place_of(replace(order, at=watched))
        choices = ["monitor", "secure"] if place and place.welcomes(order.owner) else ["scout"]
    return [Cue(action, word.end()) for action in choices if action in able][:1]


def _aimed(order: Order, position: int, prose: Prose) -> Order:
    """Fills in what the labels left out. `position` is just after the verb."""
    if order.action in _PERSONAL_GUARDS:
        return _guard(order, position, prose)
    target, at = order.target, order.at
    if target is None and order.action in STRIKES:
        target = _victim(order, position, prose)
    elif target is None and order.action not in _AT_A_PLACE:
        target = _subject(order, position, prose)
    if at is None and not (target and target.kind == "place"):
        at = _site(order, position, prose)
    return replace(order, target=target, at=at)


def _subject(order: Order, position: int, prose: Prose) -> Target | None:
    leading = prose.leading(position) if position else None
    if leading and prose.is_other(leading):
        mistaken = order.action == "surveil" and _is_not_them(leading, prose)
        return None if mistaken else leading.target
    if order.action not in ("surveil", "uncover"):
        return prose.subject(position)
    if leading and leading.target.kind == "place":
        return prose.subject(position) if prose.before(leading).lower().endswith(" at ") else None
    named = [mention for mention in prose.within_clause(position) if prose.is_other(mention)]
    if named:  # but "the man Gina met" is not Gina
        described = order.action == "surveil" and prose.clause(position).lower().startswith("the ")
        return None if described else named[0].target
    # In "tail the mayor, and report to Gina", Gina is not the quarry.
    unlisted = prose.unlisted(position, ()) if order.action == "surveil" else None
    return unlisted or prose.subject(position)


def _is_not_them(mention: Mention, prose: Prose) -> bool:
    """A tail on "Gina's driver" is not on Gina, as one on "Gina's movements" is."""
    return prose.is_possessive(mention) and not _THEIR_DOINGS.match(prose.text, mention.end)


def _site(order: Order, position: int, prose: Prose) -> Target | None:
    leading = prose.leading(position) if position else None
    if leading and leading.target.kind == "place":
        return leading.target
    if order.action in WATCHES and leading and prose.is_other(leading):
        return None  # "monitor Gina's movements" is no guard
    if order.action in _AT_A_PLACE and order.target is None:
        return prose.place(position) or prose.unlisted(position, ("place",)) or prose.place()
    return prose.place()


def _victim(order: Order, position: int, prose: Prose) -> Target | None:
    """Only a name straight after the strike's own, with no conditions, will do."""
    if doubts.is_conditional(prose) or prose.text.startswith(". ", position):
        return None
    leading, clause = prose.leading(position), prose.clause(position)
    if leading is None:
        a_name = all(word[:1].isupper() for word in clause.split()) and 0 < len(clause) < 40
        return as_typed(clause) if a_name and not prose.within_clause(position) else None
    if prose.has_a_surname(leading):
        return None
    if not prose.is_possessive(leading):
        kinds = aiming.preferred_kinds(order.action)
        return prose.directory.exact(prose.spelling(leading), kinds) or leading.target
    theirs = [
        mention.target
        for mention in prose.within_clause(position)
        if mention.target.kind == "asset"
        and mention.target.label.startswith(f"{leading.target.label}/")
    ]
    return theirs[0] if len(theirs) == 1 else as_typed(clause[:80])


def _guard(order: Order, position: int, prose: Prose) -> Order:
    """Whom a defend or counterintel covers. With no target, it covers its owner."""
    if order.at and order.at.kind == "unplaced":
        order = replace(order, at=None)
    ward = order.target or _ward(position, prose)
    if ward and ward.kind == "place" and order.action == "counterintel":
        return replace(order, action=None)
    if ward:
        return replace(order, target=ward)
    clause = prose.clause(position)
    threats = [each for each in prose.others() if _THREAT.search(prose.before(each))]
    if order.action == "counterintel":
        sure = len(threats) == len(prose.others()) or bool(_MINE.search(prose.text))
    else:
        sure = bool(_MYSELF.match(clause)) or not clause or prose.leading(position) in threats
    return order if sure else replace(order, action=None)


def _ward(position: int, prose: Prose) -> Target | None:
    leading = prose.leading(position)
    if leading and not _NO_WARD.search(prose.before(leading)):
        return None if prose.is_possessive(leading) else leading.target
    shielded = (each for each in prose.mentions if _SHIELDS.search(prose.before(each)))
    return next((each.target for each in shielded if not prose.is_possessive(each)), None)
