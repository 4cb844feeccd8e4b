"""Which action a piece of prose asks for."""

import re
from collections.abc import Collection
from typing import NamedTuple

from influence.rulesets.v20.rules.actions import NAMES, Action


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})", re.IGNORECASE)


_HOLDINGS = "assets|holdings|resources|contacts|allies|spies|retainers"
# Everyday words. A strike is not among them: no one is hurt on a guess.
_CUES: dict[Action, re.Pattern[str]] = {
    "gather": _words(
        r"gather|ask(?:s|ing)? (?:a?round|about|after)|finds? out|dig(?:s|ging)?\b|"
        r"look(?:s|ing)? into|investigat|research|learn\b|tracks? down|turns? up"
    ),
    "rumors": _words(r"rumou?rs?|gossip|ears? (?:to the ground|open|out)|word on the street"),
    "uncover": _words(
        rf"(?:uncover|discover|identif|expos|(?:dig|look)\w* into)\w*"
        rf"(?=[^.]{{0,40}}\b(?:{_HOLDINGS}))|"
        rf"(?:what|which) (?:\w+ )?(?:{_HOLDINGS})|who works for"
    ),
    "surveil": _words(
        r"(?<!counter.)surveil\w*|(?:tail|follow|shadow|track|trail|stalk)(?:s|ing)?\b(?! up)|"
        r"sp(?:y|ies|ying) on"
    ),
    "monitor": _words(r"monitor\w*|look-?out|for (?:intruders|trespassers)"),
    "scout": _words(
        r"scout\w*|(?<!in )cas(?:e|es|ing)\b|stak(?:e|es|ing) ?out|recon(?:n\w+)?\b|"
        r"(?:check(?:s|ing)?|scop(?:e|es|ing)) out|(?:look|snoop|poke)(?:s|ing)? a?round|"
        r"(?:have|take)s? a look|sneak(?:s|ing)? into"
    ),
    "counterintel": _words(
        r"counter[ -]?(?:intel|surveil|espionage)\w*|(?=(?:cover|watch)\w* my (?:tracks|back)\b)"
    ),
    "secure": _words(r"secur(?:e|es|ing)\b|patrol\w*|lock(?:s|ing)? down"),
    "defend": _words(r"(?<!the )(?<!his )(?<!her )(?<!'s )(?:body ?guard|escort)\w*"),
}
# This one holds when denied too: "make sure that no one is following me".
_WARY = _words(
    r"(?=(?:(?:spying|snooping|digging|prying|looking) (?:on|into|around)|tailing|following|"
    r"watching) m[ey]\b)"
)
WATCHING = _words(r"watch\w*(?: over)?|observ\w+|keep(?:s|ing)? (?:an eye|tabs|watch)")
GUARDING = _words(
    r"(?<!the )(?<!any )(?<!his )(?<!her )(?<!'s )(?:guard|protect|defend)(?:s|ing)?\b"
)
HOSTILE = _words(
    r"(?<!the )(?:crippl(?:e|ing)|attack(?:ing)?|kill(?:ing)?|murder|assassinate|assault|ambush|"
    r"destroy|sabotage|eliminate|kidnap|hurt|hit(?! the )|jump|shoot|burn|ruin|frame|"
    r"(?:beat|rough|take)s? (?:\w+ )?(?:up|out|down))s?\b"
)
CURIOUS = _words(r"(?:wh(?:o|at|y|ere|en|ether)|how)\b|info|intel|ask|know|hear|find|tell|dirt")
LETHAL = _words(
    r"(?<!non-)(?<!non )(?<!than )(?<!is )(?<!are )"
    r"lethal(?:ly\b| (?:force|damage|wounds)|(?=[.,;)]|$))"
)

_ANY_NAME = "|".join(name.replace(" ", "[ -]") for name in sorted(NAMES, key=len, reverse=True))
_NAMED = re.compile(
    rf"[\W_]{{0,5}}(?:[0-9][.)] )?({_ANY_NAME})(?![^\W_]|')[*_\])\"]*",
    re.IGNORECASE | re.ASCII,
)
_DENIED = re.compile(r"(?:n't|\b(?:not|never|without|no|nothing|avoid|dont))(?: \w+)? $", re.I)


class Cue(NamedTuple):
    """`end` is where its object starts. `name` is given where the prose named it outright."""

    action: Action
    end: int
    name: str = ""


def named(prose: str) -> Cue | None:
    """The action whose name opens the prose."""
    opening = _NAMED.match(prose)
    if opening is None:
        return None
    name = opening[1].lower().replace("-", " ")
    return Cue(NAMES[name], opening.end(), name)


def everyday(prose: str, among: Collection[Action] = tuple(_CUES)) -> list[Cue]:
    """The actions that its words suggest, in the order that it gives them."""
    found = [(action, said(cue, prose)) for action, cue in _CUES.items() if action in among]
    if "counterintel" in among and (wary := _WARY.search(prose)):
        found.append(("counterintel", wary))
    return sorted((Cue(action, at.end()) for action, at in found if at), key=lambda cue: cue.end)


def said(pattern: re.Pattern[str], prose: str) -> re.Match[str] | None:
    """Where the prose first says it, other than to forbid it."""
    for match in pattern.finditer(prose):
        if not _DENIED.search(prose[max(0, match.start() - 30) : match.start()]):
            return match
    return None
