"""Words that give no new order: remarks to the staff, and assets that rest or go on as before."""

from collections.abc import Iterable, Iterator

from influence.rulesets.v20.reading.forms.patterns import NEAR, pattern
from influence.rulesets.v20.reading.forms.roster import Named, Roster
from influence.rulesets.v20.reading.prose import words
from influence.rulesets.v20.rules import actions
from influence.text.names import plain_punctuation

ONCE_MEANT = (
    r"(?:thought|did think|toyed) (?:about|of|with)|considered|(?:had|originally) (?:meant|planned)"
    r"|was (?:going to|gonna|tempted to|thinking (?:of|about)|planning)"
)
_TAKEN_BACK = pattern(
    rf"\b(?:{ONCE_MEANT})\b[^.!?]{{0,{NEAR}}}?\bbut\b"
    rf"|\bw(?:as|ere) [^.!?,]{{0,{NEAR}}}, (?=now\b)"
    rf"|\blast (month|cycle|time)\b[^.!?]{{0,{NEAR}}}?[.,;] (?=(?:but |so )?(?:this \1|now)\b)"
)
_IDLE = pattern(
    r"\W*(?:(?:is|are|s|will|ll|be|can|just|gets?|has|have|does|do|doing|and|both|all|takes?|taking"
    r"|the|also|still|stay\w*|remain\w*|meanwhile|currently|however|though|should|may|to"
    r"|now|s?he|they)\W+){0,12}"
    r"(?:none|nothing|nil|no (?:\w+ )?(?:actions?|orders?|jobs?|tasks?|assignments?)"
    r"|(?:not|(?:is|are|wo|does|do)n'?t) (?:be(?:ing)? |going to )?(?:used|needed|available|acting"
    r"|act|in play|working|(?:do|get|tak|hav|need)\w* (?:anything|an? \w+|any \w+|orders))"
    r"|un(?:used|assigned|available)|blank|skip\w*|n/a|idle|inactive"
    r"|(?:a )?rest(?:s|ing?)?|not using(?=\W*$)|(?:asleep|sleeping)(?=\W*$)"
    r"|recover(?:s|ing)(?= from|\W*$)"
    r"|(?:sit\w*|stay\w*) (?:\w+ ){0,2}(?:out|home)\b(?! (?:at|in|by|on|front|back) )"
    r"|stay\w* put(?= this|\W*$)|(?:free|back|available|home|\w+ed) for (?:\w+ )?(?:scenes?|rp)"
    r"|in reserve|(?:the|this|a) \w+ off(?! \w+'s| the)|off(?: this| duty|(?=\W*$))"
    r"|out of (?:it|this|action)"
    r"|on (?:vacation|holiday|(?:a )?break|(?:\w+ )?leave|standby|the bench)"
    r"|stand\w* (?:down|by(?=\W*$))|benched|pto|grounded|free (?:month|cycle)|a break"
    r"|(?:lies?|lays?|lying|laying) low(?= this|\W*$))\b"
    r"(?! (?:fancy|special|specific|particular|in particular|but|too|major)).{0,80}"
)
_NO_ORDER = pattern(
    r"\b(?:no (?:actions?|orders?)|nothing for|(?:me|free|back|around) for (?:scenes|rp)"
    r"|(?:day|night|week|month|cycle|window|round) off)\b(?! (?:against|from|until|unless))"
)
_LET_OFF = pattern(
    r"\b(?:(?:nothing for|skip|not using) (?:him|her|them)|leave (?:him|her|them) (?:be|out|alone)"
    r"|do(?:es|ing) nothing|(?:is|are) excused)\b(?! (?:but|except|else|to|on|at)\b)"
)
_CLAUSE_END = pattern(r"[.,;:(]| - |\b(?:so|and)\b")
_UNCHANGED = pattern(
    r"\b(?:(?:the )?same(?: \w+)? as (?:before|last|usual|always|ever|previous|earlier|on file)"
    r"|same(?: \w+)?(?=\W*$)|as (?:before|usual|last \w+|always|is(?! my)|(?:he|she|they|it) \w+)"
    r"|ditto|unchanged|no changes?|the usual|carr\w+ on|continue\w*|(?:orders?|job) stands?"
    r"|keeps? (?:at it|it up|going|(?:on )?doing|(?:his|her|their|its) (?:\w+ )?(?:orders?|job)))\b"
)
_FOR_THE_STAFF = pattern(
    r"\W*(?:(?:and|ok(?:ay)?|so|anyway|oh|also|again|as always|i think)\W+)*"
    r"(?:hi|hiya|hello|hey\w*|howdy|greetings|dear|good (?:evening|morning|afternoon)|evening\W"
    r"|(?:many )?thanks?|thx|ty|tia|cheers|regards|best\W*$|sincerely|yours|love\W*$|much appreci"
    r"|sorry|apolog\w+|p\.?p?\.?s|ooc|btw|note to|(?:quick )?question|(?:please )?(?:let me know"
    r"|lmk|ping me|page me|poke me|correct me)(?! (?:who|what|where|when))|hope (?:this|that|you|i)"
    r"|that(?:'?s| is| should be) (?:it|all|every\w+)|here(?:'?s| is| are| goes)|no rush|happy "
    r"|you (?:guys|all|rock)|nothing (?:else|for|from)|not using|i(?:'m| am) not using|total inf"
    r"|(?:everyone|everybody) else|the (?:rest|others) (?:are|of my)|saving|holding (?:the|my)"
    r"|no (?:power )?brokering|no pb|no resources|no hires"
    r"|(?:can|may|could) i (?:\w+ )?(?:buy|raise|spend|use)\b[^.!?]{0,80}\b(?:xp|experience))\b"
    r"|.*\b(?:power[ -]?broker|brokering|(?:hir(?:e|ing)|buying)\b.*\b(?:named|called)\b)"
)
_DISOWNED = pattern(
    r"(?:\bnot|n't) (?:really )?an? (?:\w+ )?(?:order|action)(?: yet)?(?= ?[.,:;!)-]|$)"
)
_A_QUESTION = pattern(
    r"(?:^\W*|[:,] )(?:can|could|would|does|is|may)\b(?! you)[^.!]{0,200}\?"
    r"|\b(?:can i|am i|allowed|legal)\b[^.!]{0,200}\?"
)


def tells_of_a_deed(text: str) -> bool:
    """Whether any word is one for what assets do, such as "tail" or "gossip"."""
    keys = {word.key for word in words.split(text)}
    return any(
        key in actions.NAMES or not words.DEEDS.isdisjoint(words.groups(key)) for key in keys
    )


def without_retractions(text: str) -> str:
    """Blanks "was going to send Owl to Elysium, but", and leaves every other word in its place."""
    return _TAKEN_BACK.sub(lambda taken: " " * len(taken[0]), text)


def is_for_staff(text: str) -> bool:
    return bool(_FOR_THE_STAFF.match(plain_punctuation(text)))


def is_disowned(sentence: str) -> bool:
    """Whether the writer says that it is "not an order"."""
    return bool(_DISOWNED.search(sentence))


def asks_the_staff(text: str) -> bool:
    """Whether it asks what is allowed, as against what the asset should find out."""
    return bool(_A_QUESTION.search(plain_punctuation(text)))


def is_idle(text: str, roster: Roster) -> bool:
    """Whether the words only say that the asset, and any listed with it, does nothing."""
    plain = plain_punctuation(text)
    if len(plain) > 2 * NEAR:
        return False
    for named in reversed(roster.find(plain)):
        plain = plain[: named.start] + plain[named.end :]
    return bool(_IDLE.fullmatch(plain) or (_NO_ORDER.search(plain) and not tells_of_a_deed(plain)))


def is_unchanged(text: str, roster: Roster) -> bool:
    """Whether the words only tell the asset to go on as it was."""
    plain = plain_punctuation(text)
    rest = _UNCHANGED.sub("", plain)
    is_short = rest != plain and len(plain) < NEAR
    return is_short and not (roster.names_a_target(plain) or tells_of_a_deed(rest))


def not_resting(text: str, mentions: Iterable[Named], roster: Roster) -> Iterator[str]:
    """Yields those of the assets that are plainly meant, unless the text says that they rest."""
    plain = plain_punctuation(text)
    for named in mentions:
        if named.by in ("name", "description") and not _rests(plain, named, roster):
            yield named.name


def resting(texts: Iterable[str], roster: Roster) -> set[str]:
    """The assets that any of these texts says are to rest."""
    plain = map(plain_punctuation, texts)
    return {each.name for text in plain for each in roster.find(text) if _rests(text, each, roster)}


def _rests(text: str, named: Named, roster: Roster) -> bool:
    """Its sentence says so, or a later clause does: "Owl has the flu, so skip him"."""
    before = text[max(0, named.end - 3 * NEAR) : named.end].rpartition(". ")[2]
    after = text[named.end : named.end + 3 * NEAR]
    own = after.partition(". ")[0]
    if any(is_idle(part, roster) for part in (before, own, before + own)):
        return True
    others = roster.find(after)
    words = after[: others[0].start] if others else after
    if roster.names_a_target(words):
        return False
    if _LET_OFF.search(words) or tells_of_a_deed(words):
        return bool(_LET_OFF.search(words))
    clauses = _CLAUSE_END.split(words)
    # The last clause before another asset's name is about that one.
    return any(_IDLE.fullmatch(each) for each in (clauses[:-1] if others else clauses))
