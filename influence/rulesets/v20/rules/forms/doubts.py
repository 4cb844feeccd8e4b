"""Signs that prose means more than its keywords say, so that a person must read it."""

import re

from influence.rulesets.v20.rules.actions import STRIKES
from influence.rulesets.v20.rules.forms import cues
from influence.rulesets.v20.rules.forms.prose import Prose
from influence.rulesets.v20.rules.world import Order

_SECOND_THOUGHTS = re.compile(
    r"\b(?:instead|rather than|no need|scratch that|never ?mind|not yet|change of plans?"
    r"|on second thought|actually,? no|called off|(?<!say )(?<!told )otherwise"
    r"|(?:stop|quit|cease|done|enough) \w+ing)\b|(?:^|[.;,] )(?:forget|ignore)\b"
    r"|(?:n't|\b(?:dont|not|no longer)) (?:want|care|need)\b"
    r"(?! how| \w+ (?:to (?:know|notice|find out|be seen)|knowing|seen|caught))",
    re.IGNORECASE,
)
_NO_ERRAND = re.compile(
    r"(?:no(?:ne|thing)?|n/a|tb[ad]|same as|as (?:before|last)|the usual|ditto|see (?:above|below)"
    r"|(?:do|does) nothing|l(?:ie|ay|ying)s? low|stands? (?:by|down))\b",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"\b(?:if|unless|in case|or|only|when(?:ever)?|should|until|once|provided|(?:as|so) long as"
    r"|maybe|might|later|next (?:month|cycle|time|window)|last resort|wait|hold off|cancel\w*)\b"
    r"|\?",
    re.IGNORECASE,
)
_LOCATED = re.compile(r" (?:at|in|inside|outside|near) (?:the )?$", re.IGNORECASE)
_AT_IT = re.compile(r" (?:is|are|keeps?|kept) (?:\w+ )?\w+ing\b")
_A_REMARK = re.compile(r" (?:is|was|has|would|will|can|could)(?:n't)?\b")
_OPEN_ENDED = ("gather", "rumors", "act")


def about(order: Order, position: int, prose: Prose, *, inferred: bool) -> bool:
    """Whether to doubt an order that was read from prose, whose verb ends at `position`."""
    if _SECOND_THOUGHTS.search(prose.text):
        return True
    if order.action not in _OPEN_ENDED and prose.lists_several(position):
        return True
    if order.action in STRIKES:
        victim = prose.leading(position)
        a_remark = victim is not None and _A_REMARK.match(prose.text, victim.end) is not None
        return a_remark or is_conditional(prose) or _strays_elsewhere(position, prose)
    return inferred and (_is_anothers_doing(position, prose) or _is_a_poor_guess(order, prose))


def is_conditional(prose: Prose) -> bool:
    return _CONDITION.search(prose.text) is not None


def _strays_elsewhere(position: int, prose: Prose) -> bool:
    """In "attack Gina for what she did at the Docks", the attack is not there."""
    places = [each for each in prose.mentions if each.target.kind == "place"]
    if not places:
        return False
    victim = prose.within_clause(position)
    between = prose.text[victim[0].end : places[0].start] if victim else ""
    return len(places) > 1 or not _LOCATED.fullmatch(between.removeprefix(","))


def _is_anothers_doing(position: int, prose: Prose) -> bool:
    """In "Bo is shadowing Gina", the verb is Bo's."""
    doings = (_AT_IT.match(prose.text, each.end) for each in prose.others())
    return any(doing and doing.end() == position for doing in doings)


def _is_a_poor_guess(order: Order, prose: Prose) -> bool:
    if order.action == "act":  # an errand against an asset may be meant as a cripple
        at_holdings = order.target is not None and order.target.kind in ("asset", "resources")
        return at_holdings or _NO_ERRAND.match(prose.text) is not None
    if not any(aim and aim.kind == "unplaced" for aim in (order.target, order.at)):
        return False
    # A retainer can do anything, so "secure an invitation" would find a meaning.
    is_retainer = prose.world.assets[order.asset].kind == "retainer"
    return is_retainer or len(cues.everyday(prose.text)) > 1
