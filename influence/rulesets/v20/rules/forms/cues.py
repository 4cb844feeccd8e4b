"""Which action a piece of prose asks for."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from influence.rulesets.v20.rules.actions import NAMES, Action


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})", re.IGNORECASE)


_HOLDINGS = "assets|holdings|resources|contacts|allies|spies|retainers"
# Everyday words. A strike is not among them: no one is hurt on a guess.
_CUES: dict[Action, re.Pattern[str]] = {
    "gather": _words(
        r"gather|ask(?:s|ing)? (?:a?round|about|after)|finds? out|dig(?:s|ging)?\b|"
        r"look(?:s|ing)? into|investigat|research|learn\b(?! (?:how )?to\b)|tracks? down|turns? up"
    ),
    "rumors": _words(r"rumou?rs?|gossip|ears? (?:to the ground|open|out)|word on the street"),
    "uncover": _words(
        rf"(?:uncover|discover|identif|expos|(?:dig|look)\w* into)\w*"
        rf"(?=[^.]{{0,40}}\b(?:{_HOLDINGS})(?! as ))|"
        rf"(?:what|which) (?:\w+ )?(?:{_HOLDINGS})|who works for|who(?:'s| is) on \w+ payroll"
    ),
    "surveil": _words(
        r"(?<!counter.)surveil\w*|(?:tail|follow|shadow|track|trail|stalk)(?:s|ing)?\b(?! up)|"
        r"sp(?:y|ies|ying) on"
    ),
    "monitor": _words(r"monitor\w*|look-?out|for (?:intruders|trespassers)"),
    "scout": _words(
        r"scout\w*|(?<!in )cas(?:e|es|ing)\b(?! of )|stak(?:e|es|ing) ?out|recon(?:n\w+)?\b|"
        r"(?:check(?:s|ing)?|scop(?:e|es|ing)) out|(?:look|snoop|poke)(?:s|ing)? a?round|"
        r"(?:have|take)s? a look|sneak(?:s|ing)? into"
    ),
    "counterintel": _words(
        r"counter[ -]?(?:intel|surveil|espionage)\w*|(?=(?:cover|watch)\w* my (?:tracks|back)\b)"
    ),
    "secure": _words(r"secur(?:e|es|ing)\b|patrol\w*|lock(?:s|ing)? down"),
    "defend": _words(
        r"(?<!the )(?<!his )(?<!her )(?<!'s )(?:body ?guard\w*|escort\w*\b(?![^.]* (?:out|off)\b))"
    ),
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
STANDING = _words(r"standing (?:order|guard)|(?:make|mark|keep) (?:this|it) (?:as )?standing")
_LETHAL = _words(
    r"(?<!non-)(?<!non )(?<!than )(?<!is )(?<!are )"
    r"lethal(?:ly\b| (?:force|damage|wounds)|(?=[.,;)]|$))"
)

_ANY_NAME = "|".join(name.replace(" ", "[ -]") for name in sorted(NAMES, key=len, reverse=True))
_NAMED = re.compile(
    rf"[\W_]{{0,5}}(?:[0-9][.)] )?({_ANY_NAME})(?![^\W_]|')[*_\])\"]*",
    re.IGNORECASE | re.ASCII,
)
_LOOK_BACK = 30
_DENIED = re.compile(r"(?:n't|\b(?:not|never|without|no|nothing|avoid|dont))(?: \w+)? $", re.I)
# What others do or did, as in "Gina has been following Bo", is no instruction.
_REPORTED = re.compile(
    r"\b(?:been|was|were|from|(?:who|anyone|someone|somebody)(?: is| are|'s)"
    r"|(?:spread|start|plant|squash|quash)\w*(?: \w+){0,2}(?= (?:rumou?r|gossip))) \w*$",
    re.IGNORECASE,
)
_HEDGED = re.compile(
    r"n't|\b(?:no|not|nothing|never|dont|without|avoid|used|if|unless|only|last|forbid\w*|off)\b",
    re.IGNORECASE,
)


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
    found = [(action, ordered(cue, prose)) for action, cue in _CUES.items() if action in among]
    if "counterintel" in among and (wary := _WARY.search(prose)):
        found.append(("counterintel", wary))
    return sorted((Cue(action, at.end()) for action, at in found if at), key=lambda cue: cue.end)


def said(pattern: re.Pattern[str], prose: str) -> re.Match[str] | None:
    """Where the prose first says it, other than to forbid it."""
    return next(_undenied(pattern, prose), None)


def ordered(pattern: re.Pattern[str], prose: str) -> re.Match[str] | None:
    """As `said`, but not in telling what others do."""
    for match in _undenied(pattern, prose):
        start = match.start()
        if not _REPORTED.search(prose[max(0, start - _LOOK_BACK) : start] + match[0].split(" ")[0]):
            return match
    return None


def asks_for_lethal(prose: str) -> bool:
    """Only where every clause that speaks of it is plainly in favour."""
    clauses = [each for each in re.split(r"[.,;!(]", prose) if "lethal" in each.lower()]
    return bool(clauses) and all(_LETHAL.search(c) and not _HEDGED.search(c) for c in clauses)


def _undenied(pattern: re.Pattern[str], prose: str) -> Iterator[re.Match[str]]:
    for match in pattern.finditer(prose):
        if not _DENIED.search(prose[max(0, match.start() - _LOOK_BACK) : match.start()]):
            yield match
