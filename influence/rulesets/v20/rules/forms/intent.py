"""What an action's prose asks for: which action, at whom, and where."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from influence.rulesets.v20.rules import aiming, phrases, pools, spelling
from influence.rulesets.v20.rules.actions import ACTIONS, STRIKES, WATCHES, Action
from influence.rulesets.v20.rules.directory import Directory, Mention
from influence.rulesets.v20.rules.world import Asset, Order, Target, World
from influence.text import fields
from influence.text.names import plain_punctuation

# Everyday words. A strike is not among them: no one is hurt on a guess.
_CUES: dict[Action, str] = {
    "gather": r"gather|ask(?:s|ing)? (?:a?round|about|after)|finds? out|dig(?:s|ging)? |"
    r"look(?:s|ing)? into|investigat|research|learn ",
    "rumors": r"rumou?rs?|gossip|ears? (?:to the ground|open|out)|word on the street",
    "uncover": r"uncover|\b(?:what|which) (?:\w+ )?(?:assets|holdings)|'s (?:assets|holdings)",
    "surveil": r"surveil|tail(?:s|ing)?\b|follow(?:s|ing)?\b|shadow(?:s|ing)?\b|"
    r"track(?:s|ing)?\b|sp(?:y|ies|ying) on",
    "monitor": r"monitor|look ?out|for intruders",
    "scout": r"scout|cas(?:e|es|ing) |stak(?:e|es|ing) ?out|recon|check(?:s|ing)? out|"
    r"look(?:s|ing)? a?round|scop(?:e|es|ing) out|snoop(?:s|ing)? a?round",
    "counterintel": r"counter[ -]?(?:intel|surveil|espionage)|cover my tracks|watch my back|"
    r"(?:spying|snooping|digging|prying|looking) (?:on|into|around) m[ey]\b",
    "secure": r"secur(?:e|es|ing)\b|patrol|lock(?:s|ing)? down",
    "defend": r"body ?guard|escort",
}
_CUE_PATTERNS = {
    action: re.compile(rf"\b(?:{cue})", re.IGNORECASE) for action, cue in _CUES.items()
}
_WATCHING = re.compile(r"\b(?:watch|observ|keep(?:s|ing)? (?:an eye|tabs|watch))", re.IGNORECASE)
_GUARDING = re.compile(r"\b(?:guard|protect|defend)", re.IGNORECASE)
_HOSTILE = re.compile(r"\b(?:crippl|attack)", re.IGNORECASE)
_DENIED = re.compile(r"(?:n't|\bnot|\bnever|\bwithout|\bno)(?: \w+)? $", re.IGNORECASE)
_MYSELF = re.compile(r"\b(?:me|myself|my)\b", re.IGNORECASE)
_LEAD_IN = re.compile(r"[\s:,.-]*(?:(?:on|about|for|against|of|at|over)\s+)?", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[.,;:!?(\n]| - | (?:and|for|to|so|while|because|using|with|at) |$")
_EVERYDAY = frozenset({"act", "secure", "defend", "track", "tail", "monitor", "gather", "uncover"})
_LETHAL = re.compile(r"(?<!non-)(?<!non )\blethal\b", re.IGNORECASE)
_NEEDS_A_TARGET = ("uncover", "surveil", *STRIKES)


def read_intent(
    world: World, directory: Directory, blank: Order, said: Mapping[str, str]
) -> tuple[Order, bool]:
    """The order, and whether its action was named outright rather than inferred."""
    asset = world.assets[blank.asset]
    prose = " ".join(plain_punctuation(blank.text).split())
    mentions = [
        mention
        for mention in directory.mentions(prose)
        if (mention.target.kind, mention.target.id) != ("asset", asset.id)
    ]
    verb = fields.bare(said.get("verb", ""))
    named = (spelling.action(verb), "") if verb else _named(world, directory, asset, prose)
    action = named[0] if named else None

    kinds = aiming.preferred_kinds(action)
    target = aiming.look_up(fields.bare(said.get("target", "")), directory, kinds)
    at = aiming.look_up(fields.bare(said.get("location", "")), directory, ("place",))
    if "verb" not in said:  # a form that names the action leaves nothing to be inferred
        if target is None and named:
            target = _object_of(named[0], named[1], directory, asset, has_place=at is not None)
        if target is None and action not in (*STRIKES, *WATCHES):
            target = _subject(world, blank, mentions, prose)
        if at is None and not (target and target.kind == "place"):
            at = next((m.target for m in mentions if m.target.kind == "place"), None)
    order = replace(blank, action=action, target=target, at=at)
    if action is None and "verb" not in said:
        order = replace(order, action=_inferred(world, order, asset, prose))
    order = _trimmed(world, order, prose, said)

    marks = said.get("marks", "").lower()
    lethal = _says(_LETHAL, marks if "verb" in said else f"{marks} {prose}") is not None
    violent = order.action in ("attack", "secure", "defend")
    order = replace(order, lethal=lethal and violent, standing="standing" in marks)
    return aiming.settled(world, order), named is not None


def _named(
    world: World, directory: Directory, asset: Asset, prose: str
) -> tuple[Action, str] | None:
    """The action that the prose opens with, and the words after it."""
    opening = re.sub(r"(?<=[a-z])[:-](?=\S)", ": ", prose.lstrip("\"'*[("), count=1)
    named = phrases.named_action(prose.lstrip("\"'*[(")) or phrases.named_action(opening)
    if named is None:
        return None
    action, name, rest = named
    aimed = not _object(rest) or _leading_mention(rest, directory) is not None
    if action in STRIKES and name in ACTIONS and not aimed:
        clause = _object(rest)
        # "Attack Madeup" names a target, and is refused. "Attack anyone who..." does not.
        return (action, rest) if clause[:1].isupper() and len(clause.split()) <= 3 else None
    if name in _EVERYDAY and action not in pools.actions_of(asset, world.rules):
        return None  # an ally may well "secure a warrant"
    if name == "gather" and _says(_CUE_PATTERNS["rumors"], _object(rest)) is not None:
        return "rumors", ""
    if name in ("secure", "defend", "track", "uncover") and not aimed and asset.kind != "backup":
        return None
    return action, rest


def _object_of(
    action: Action, rest: str, directory: Directory, asset: Asset, *, has_place: bool
) -> Target | None:
    """What directly follows the action's name. Some actions take it even if it is unknown."""
    if mention := _leading_mention(rest, directory):
        owned = mention.target.kind == "character" and rest[mention.end :].startswith(("'s ", "/"))
        if not owned or action not in STRIKES:
            # Look again, in case the action prefers another thing of the same name.
            typed = rest[mention.start : mention.end]
            return directory.exact(typed, aiming.preferred_kinds(action)) or mention.target
    clause = _object(rest)
    if action in ("counterintel", "defend") and _MYSELF.match(clause):
        return directory.exact("me")
    needed = action in _NEEDS_A_TARGET or (action in (*WATCHES, "scout") and not has_place)
    if needed and clause and (action in STRIKES or not directory.mentions(rest)):
        return aiming.look_up(clause[:80], directory, aiming.preferred_kinds(action))
    return None


def _subject(world: World, order: Order, mentions: Sequence[Mention], prose: str) -> Target | None:
    """The first other person or body named. One written with a capital is surer than one not."""
    others = [
        mention
        for mention in mentions
        if mention.target.kind in ("character", "organisation", "asset")
        and world.person_behind(mention.target) != order.owner
    ]
    others.sort(key=lambda mention: prose[mention.start].islower())
    return others[0].target if others else None


def _inferred(world: World, order: Order, asset: Asset, prose: str) -> Action | None:
    able = pools.actions_of(asset, world.rules)
    if set(able) & STRIKES and _says(_HOSTILE, prose) is not None and not _GUARDING.search(prose):
        return None
    person = order.target is not None and order.target.kind != "place"
    place = world.place_of(replace(order, at=order.at or order.target))
    cued = {action: _says(_CUE_PATTERNS[action], prose) for action in _CUES if action in able}
    found = {action: at for action, at in cued.items() if at is not None}
    if "counterintel" in found:
        return "counterintel"
    if "gather" in found and "uncover" in found:
        return "uncover"
    if (at := _says(_GUARDING, prose)) is not None:
        guard: Action = "secure" if order.at and not person else "defend"
        if guard in able and (person or order.at or _MYSELF.search(prose)):
            found.setdefault(guard, at)
        elif place and "monitor" in able:
            found.setdefault("monitor", at)
    if (at := _says(_WATCHING, prose)) is not None and (person or order.at):
        friendly = place is not None and place.welcomes(order.owner)
        watching: Action = "monitor" if friendly else "surveil" if person else "scout"
        watching = "secure" if friendly and "monitor" not in able else watching
        found.update({watching: at} if watching in able and not found else {})
    if found:
        return min(found, key=found.__getitem__)
    errands: dict[str, Action] = {"contact": "gather", "ally": "act"}
    return errands.get(asset.kind) if prose else None


def _trimmed(world: World, order: Order, prose: str, said: Mapping[str, str]) -> Order:
    """Drops names that prose mentioned in passing, where the action has no use for them."""
    stated = {key for key in ("target", "location") if fields.bare(said.get(key, ""))}
    if order.action == "defend" and order.target and order.target.kind == "place":
        return replace(order, action="secure")
    if order.action in WATCHES and "target" not in stated and order.at:
        return replace(order, target=None)
    if order.action in ("counterintel", "defend"):
        order = order if "location" in stated else replace(order, at=None)
        myself = _MYSELF.search(prose)
        named_first = (
            myself
            and order.target
            and order.target.label.lower() in prose[: myself.start()].lower()
        )
        if myself and "target" not in stated and not (named_first and phrases.named_action(prose)):
            return replace(order, target=None)
    return order


def _says(pattern: re.Pattern[str], prose: str) -> int | None:
    """Where the prose says it, other than to forbid it."""
    said = (match.start() for match in pattern.finditer(prose))
    return next((at for at in said if not _DENIED.search(prose[max(0, at - 30) : at])), None)


def _object(rest: str) -> str:
    lead = _LEAD_IN.match(rest)
    rest = rest[lead.end() if lead else 0 :]
    end = _CLAUSE_END.search(rest)
    return rest[: end.start() if end else 0].strip()


def _leading_mention(rest: str, directory: Directory) -> Mention | None:
    lead = _LEAD_IN.match(rest)
    first = next(iter(directory.mentions(rest[:200])), None)
    between = rest[lead.end() if lead else 0 : first.start] if first else ""
    return first if first and between.strip("\"' ").lower() in ("", "the") else None
