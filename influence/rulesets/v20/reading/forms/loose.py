"""Text with no labels: who is told to act, and which sentences are only for the staff."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from influence.rulesets.v20.reading.forms import shares, sums
from influence.rulesets.v20.reading.forms.roster import WORD, Named, Roster
from influence.rulesets.v20.reading.prose import words
from influence.rulesets.v20.rules import actions, spelling
from influence.text.names import plain_punctuation


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


KINDS = "|".join(sorted(spelling.KIND_WORDS, key=len, reverse=True))

_SENTENCE_END = _pattern(
    r"(?<!\.\.\.\.)(?<!\b[a-z]\.)"
    r"(?<!\b(?:dr|mr|ms|st|lt|fr|vs|no)\.)(?<!\b(?:mrs|det|sgt|inf|lvl|exp)\.)"
    r"(?<!\b[0-9]\.(?= [A-Z]))(?:(?<=[.!?])|(?<=[.!?][\"')]))\s+|(?<=[^.!?] [0-9]\.)\s+"
    r"|\s(?=(?:\(?[0-9]|\((?:[a-e]|i{1,3}|iv))\) )"
)
_CLAUSE_END = _pattern(r"[;,:]\s+|\s(?=(?:and|while|then|but|so|plus|also) )|\s[-/|&+]+\s|\)\s+|\(")
_A_PRONOUN = _pattern(r"(?:s?he|they)\b")
_AND = _pattern(r",? (?:and|&|\+) (?:the )?")
_A_COURTESY = _pattern(r"^\W*(?:to|mrs?|ms|miss)\b")
_ADDRESS = _pattern(r"(?:[\w.]+[,:]? ){0,3}")
_SUBJECT = _pattern(
    r"\W*(?:(?:and|while|then|also|so|but|meanwhile),? )?"
    r"(?P<who>(?:the|my|our)(?: [a-z]+){1,2}?|[a-z]{4,}ers"
    r"|(?-i:[A-Z]\.|[A-Z]{2,3}))(?= (?:is|are|will|can|should|gonna|[a-z]{3,}s)\b| ?:"
    r"|(?<=s) (?!that|wh|s?he|they|[io]n|of|at|from|i\b)[a-z])"
)
_TURNS = (
    r"also|meanwhile|first(?:ly| up| off)?|second(?:ly)?|third(?:ly)?|fourth|next(?: up)?|then"
    r"|last(?:ly)?|finally|separately|as for|oh|plus|in the meantime|on top of that"
)
_TURN = _pattern(rf"\W*(?:and )?(?:{_TURNS})\b")
_EPITHET = (
    r"(?:(?:my|our|the|his|her|good|old|\w+'s) (?:(?!(?:of|to|on|for|from) )[\w-]+,? ){0,4})?"
)
_OPENING = _pattern(
    rf"[\W\d]*(?:(?:{_TURNS}|and|while|but|so|ok(?:ay)?|now|please|can|could|for|to|with|using|btw"
    r"|that|dear(?:est)?|attn|attention|memo|(?:orders?|instructions?|note) (?:to|for)"
    rf"|p\.?p?\.?s|edit|actually|this (?:month|cycle|time|round|window)|{KINDS})[\W\d]+)*"
    rf"{_EPITHET}(?:(?:mrs?|ms|miss|dr)\b)?\W*"
)
_SENDING = _pattern(
    r"\b(?:hav(?:e|ing)|has|send\w*|want\w*|like|love|need\w*|put\w*|get\w*|us(?:e|es|ing)|let\w*"
    r"|task\w*|order\w*|assign\w*|set\w*|dispatch\w*|instruct\w*|post\w*|station\w*|deploy\w*"
    r"|\w+ed by|job for|direct\w*|sic\w*|pay\w*|point\w*|mov\w+"
    r"|sent|(?P<talk>ask\w*|tell\w*|told|call\w*(?: up| on| in)?"
    r"|keep\w*|leav\w+|tap\w*|lean\w* on|(?:turn\w*|reach\w* out|go\w*|talk\w*|word) to|meet\w*"
    rf"(?: with)?|visit\w*|finds?|phon\w+|ring\w*|slip\w*|giv\w+|summon\w*))\s+{_EPITHET}\W?$"
)
_RULED_OUT = _pattern(
    r"(?:n't|\b(?:not|no|never|dont|(?:last|next) (?:month|cycle|time)"
    r"|thought (?:about|of)|considered|was (?:going to|gonna|tempted to)))\b"
    r"(?:[^\w.;:(]+\w+){0,4}[^\w.;:(]*$"
)
_AFTER_ALL = _pattern(r"[^.!?]{0,120}\bbut\b[^.!?]{0,40}\b(?:send|have|put) (?:him|her|them)\b")
_MEANT = _pattern(r"\b(?:meant|forgot|correction)\b")
_SUPPOSED = _pattern(r"\b(?:if|whether)\b")
# After a name, these make a remark about the asset and not an order to it.
_REMARK = _pattern(
    r"'s\b(?!(?: just| also| still| only| now)? (?:gonn\w+|action|job|task|order|mission|on|to"
    r"|\w+ing?)\b)|\s+(?:was|were|had|did"
    r"|said|told|found|heard|saw|got|gave|knows|thinks|says"
    r"|(?:has|have) (?:been|had|not|[0-9]|[a-z]+ed)"
    r"|(?!need|feed|head|proceed)[a-z]{2,}ed|(?:is|are) (?:my|an?|new|still (?:pending|waiting)))\b"
    r"(?! (?:body ?guard|guard|lookout|escort|eyes))"
)
_IDLE = _pattern(
    r"\W*(?:(?:is|are|s|will|ll|be|can|just|gets?|has|have|does|do|doing|and|both|all|takes?|taking"
    r"|the|also|still|stay\w*|remain\w*|meanwhile|currently|however|though|should|may|to)\W+){0,12}"
    r"(?:none|nothing|nil|no (?:\w+ )?(?:actions?|orders?|jobs?|tasks?)"
    r"|(?:not|(?:is|are|wo|does|do)n'?t) (?:be(?:ing)? |going to )?(?:used|needed|available|acting"
    r"|act|in play|working|(?:do|get|tak|hav|need)\w* (?:anything|an? \w+|any \w+|orders))"
    r"|un(?:used|assigned|available)|blank|skip\w*|n/a|idle|inactive|rest(?:s|ing)?|recover(?:s|ing)"
    r"(?= from|\W*$)|(?:sit\w*|stay\w*) (?:\w+ ){0,2}(?:out|home)\b(?! (?:at|in|by|on|front|back) )"
    r"|stay\w* put(?= this|\W*$)|(?:free|back|available|home|\w+ed) for (?:\w+ )?(?:scenes?|rp)"
    r"|in reserve|(?:the|this|a) \w+ off(?! \w+'s| the)|off (?:this|duty)|out of (?:it|this|action)"
    r"|on (?:vacation|holiday|(?:a )?break|leave|standby|the bench)|stand\w* down|benched|a break"
    r"|(?:lies?|lays?|lying|laying) low(?= this|\W*$))\b"
    r"(?! (?:fancy|special|specific|particular|in particular|but|too|major)).{0,80}"
)
_NO_ORDER = _pattern(
    r"\b(?:no (?:actions?|orders?)|nothing for|(?:me|free|back|around) for (?:scenes|rp)"
    r"|(?:day|night|week|month|cycle|window|round) off)\b(?! (?:against|from|until|unless))"
)
_UNCHANGED = _pattern(
    r"\b(?:(?:the )?same(?: \w+)? as (?:before|last|usual|always|ever|previous|earlier|on file)"
    r"|same(?: \w+)?(?=\W*$)|as (?:before|usual|last \w+|always|is|(?:he|she|they|it) \w+)|ditto"
    r"|unchanged|no changes?|the usual|carr\w+ on|continue\w*|(?:orders?|job) stands?"
    r"|keeps? (?:at it|it up|going|(?:on )?doing|(?:his|her|their|its) (?:\w+ )?(?:orders?|job)))\b"
)
_POSTSCRIPT = _pattern(r"\W*(?:p\.?p?\.?s|btw)\b\W*")
_DICE_IN_BRACKETS = _pattern(r"[,:]? [^()]{0,20}(?:[0-9]|\bdi[c]?e\b)[^()]{0,20}\)")
_RELAYED = _pattern(r"\b(?:should|(?:he|she|they) (?:will|can|must|may))\b")
_BY_THE_PLAYER = _pattern(
    r"\W*(?:(?:and|then|also|next)\W+)*(?:i\b|(?-i:(?!He |She |They )[A-Z]\w+ \w))"
)
_WARD = _pattern(
    r"\b(?:(?:protect|(?:body)?guard|defend|cover|escort|watch|tell|thank|help|babysit)\w*|over"
    r"|(?:report|pass|send|bring|deliver|go|back|next|close)\w*(?: \w+){0,4} to|towards?|about"
    r"|like|than|near|after|against|into|at|around|(?P<may_act>for|from|of|to|on(?:to)?|with|behind"
    r"|[a-z]{3,}ed)) (?:the |my )?\W*$"
)
_TO_DO = _pattern(r" to (?!the |my |an? |(?-i:[A-Z]))")
_PASSIVE = _pattern(r"\w+ed by (?:the |my )?$")
_OF_THE_LAST = _pattern(r"\W*(?:he|she|they|it|his|her|their|if|this|that)\b")
_FOR_THE_STAFF = _pattern(
    r"\W*(?:(?:and|ok(?:ay)?|so|anyway|oh|also|again|as always|i think)\W+)*"
    r"(?:hi|hiya|hello|hey\w*|howdy|greetings|dear|good (?:evening|morning|afternoon)|evening\W"
    r"|(?:many )?thanks?|thx|ty|tia|cheers|regards|best\W*$|sincerely|yours|love\W*$|much appreci"
    r"|sorry|apolog\w+|p\.?p?\.?s|ooc|btw|note to|(?:quick )?question|(?:please )?(?:let me know"
    r"|lmk|ping me|page me|poke me|correct me)(?! (?:who|what|where|when))|hope (?:this|that|you|i)"
    r"|that(?:'?s| is| should be) (?:it|all|every\w+)|here(?:'?s| is| are| goes)|no rush|happy "
    r"|you (?:guys|all|rock)|nothing (?:else|for|from)|not using|i(?:'m| am) not using|total inf"
    r"|(?:everyone|everybody) else|the (?:rest|others) (?:are|of my)|saving|holding (?:the|my)"
    r"|no (?:power )?brokering|no pb|no resources|no hires)\b"
    r"|.*\b(?:power[ -]?broker|brokering|(?:hir(?:e|ing)|buying)\b.*\b(?:named|called)\b)"
)
_A_QUESTION = _pattern(
    r"(?:^\W*|[:,] )(?:can|could|would|does|is|may)\b(?! you)[^.!]{0,200}\?"
    r"|\b(?:can i|am i|allowed|legal)\b[^.!]{0,200}\?"
)
_CELL_END = _pattern(
    r"\s*(?:\A-|[|\t:;,=()\[\]/>\u2192]|-+>|\s-+\s|-+\s|\s{2,}|\.+\s|\.{3,}|$)[\s>*_-]*"
)
_LAST_CELL = _pattern(r"\s*(?:[|\t;(\[]|\s-+\s|\s/+\s|\s{2,}|[.,]\s|=>|->|(?<=[a-z])[-,])")
_MOST_CELLS = 12
_NEAR = 120  # characters either side of a name that can say what it is doing there


class Piece(NamedTuple):
    """A run of sentences. `actor` is the asset that it gives an order to, if it begins one."""

    text: str
    actor: Named | None = None
    for_staff: bool = False
    vague: bool = False  # the sentence names the asset, but in no known shape of an order


def pieces(line: str, roster: Roster, *, listed: bool) -> list[Piece]:
    """In an item of a list, an asset is the actor wherever it is named."""
    plain = plain_punctuation(line)
    mentions = sorted([*roster.find(plain), *roster.unsure(plain)], key=lambda each: each.start)
    found: list[Piece] = []
    ward = ""  # the last asset that was named and not as an actor
    for start, end in _spans(plain, _SENTENCE_END):
        named = [each.moved(-start) for each in mentions if start <= each.start < end]
        cut = list(_clauses(line[start:end], named, roster, follows=any(p.actor for p in found)))
        if ward and not cut[0].actor and (pronoun := _A_PRONOUN.match(plain[start:end])):
            cut = [Piece(cut[0].text, Named(ward, *pronoun.span(), "pronoun"), vague=True)]
        acting = {piece.actor.name for piece in (*found, *cut) if piece.actor}
        ward = next((n.name for n in reversed(named) if n.name), ward)
        ward = "" if ward in acting else ward
        found += cut
    actor = next(_free_to_act(plain, roster, alone=True), None)
    is_sure = any(piece.actor and not piece.vague for piece in found)
    if actor and listed and not is_sure and not found[0].for_staff:
        return [Piece(line, actor, vague=actor.by == "hint")]
    postscript = _POSTSCRIPT.match(plain)
    if postscript and actor and not is_sure and not is_for_staff(plain[postscript.end() :]):
        return [Piece(line, actor, vague=True)] if "?" not in plain else found
    return _with_their_reasons(found, roster)


def tells_of_a_deed(text: str) -> bool:
    """Whether any word is one for what assets do, such as "tail" or "gossip"."""
    keys = {word.key for word in words.split(text)}
    return any(
        key in actions.NAMES or not words.DEEDS.isdisjoint(words.groups(key)) for key in keys
    )


def is_for_staff(text: str) -> bool:
    return bool(_FOR_THE_STAFF.match(plain_punctuation(text)))


def asks_the_staff(text: str) -> bool:
    """Whether it asks what is allowed, as against what the asset should find out."""
    return bool(_A_QUESTION.search(plain_punctuation(text)))


def before_another_order(text: str, roster: Roster) -> tuple[str, str]:
    """Splits "9 dice. Owl will tail Bo." after its first sentence."""
    found = pieces(text, roster, listed=False) if roster.find(text) else []
    first = next((n for n, piece in enumerate(found) if n and piece.actor), len(found))
    cut = sum(len(piece.text) for piece in found[:first]) if found else len(text)
    return text[:cut].strip(), text[cut:]


def is_idle(text: str, roster: Roster) -> bool:
    """Whether the words only say that the asset, and any listed with it, does nothing."""
    plain = plain_punctuation(text)
    if len(plain) > 2 * _NEAR:
        return False
    for named in reversed(roster.find(plain)):
        plain = plain[: named.start] + plain[named.end :]
    return bool(_IDLE.fullmatch(plain) or (_NO_ORDER.search(plain) and not tells_of_a_deed(plain)))


def is_unchanged(text: str, roster: Roster) -> bool:
    """Whether the words only tell the asset to go on as it was."""
    plain = plain_punctuation(text)
    rest = _UNCHANGED.sub("", plain)
    is_short = rest != plain and len(plain) < _NEAR
    return is_short and not (roster.names_a_target(plain) or tells_of_a_deed(rest))


def may_act(text: str, roster: Roster) -> Iterator[str]:
    """Yields each asset that the words might be giving an order to."""
    return not_resting(text, _free_to_act(plain_punctuation(text), roster, alone=True), roster)


def not_resting(text: str, mentions: Iterable[Named], roster: Roster) -> Iterator[str]:
    """Yields those of the assets that go by name, unless their sentence says that they rest."""
    plain = plain_punctuation(text)
    for named in mentions:
        sentence = plain[: named.end].rpartition(". ")[2], plain[named.end :].partition(". ")[0]
        parts = (*sentence, "".join(sentence))
        if named.by == "name" and not any(is_idle(part, roster) for part in parts):
            yield named.name


def heads(text: str, actor: Named, roster: Roster) -> bool:
    """Whether the name is a heading, as in "Jace: ...", and not the subject of a sentence."""
    plain = plain_punctuation(text)
    after = plain[actor.end :].lstrip("*_\"'")
    if not roster.describes(_A_COURTESY.sub("", plain[: actor.start])):
        return False
    return bool(_CELL_END.match(after)) or roster.describes(_CELL_END.split(after)[0])


def addresses(text: str, actor: Named) -> bool:
    """Whether the line only greets the asset, as a letter does: "My dear Lola,"."""
    before, after = text[: actor.start], text[actor.end :].strip()
    is_short = (after.endswith(",") and len(after.split()) < 4) or (before and not after)
    return bool(is_short and _ADDRESS.fullmatch(before)) and not tells_of_a_deed(before + after)


def described(text: str, roster: Roster) -> tuple[str, str]:
    """Splits "contact, Underworld - ask around" into the description and the rest."""
    plain, position = plain_punctuation(text), 0
    for _ in range(_MOST_CELLS):
        end = _CELL_END.search(plain, position)
        assert end is not None
        cell = plain[position : end.start()]
        in_brackets = "(" in plain[:position] and ")" not in plain[:position]
        if end.end() == position or not (in_brackets or roster.describes(cell)):
            break
        if cell.strip().isdecimal() and (int(cell) > 5 or "+" in plain[position:]):
            break  # a pool, since no level is so high
        position = end.end()
    return text[:position], text[position:]


def with_dice(text: str, roster: Roster) -> tuple[str, str]:
    """Splits "ask around | 9 dice" into the words and the dice."""
    plain = plain_punctuation(text)
    starts = [0, *(cut.start() for cut in _LAST_CELL.finditer(plain))][-_MOST_CELLS:]
    for start in starts:
        if is_dice(plain[start:], roster):
            ending = "." if plain[start:].startswith(".") else ""
            return text[:start] + ending, text[start:].strip(" |\t;.,/->")
    return text, ""


def is_dice(text: str, roster: Roster) -> bool:
    has_a_number = any(word[:1].isdigit() for word in WORD.findall(sums.in_digits(text)))
    return has_a_number and not roster.strange_words(text, sums.WORDS | roster.traits)


def _spans(text: str, boundary: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    cuts = [0, *(cut.end() for cut in boundary.finditer(text)), len(text)]
    return ((start, end) for start, end in pairwise(cuts) if start < end)


def _clauses(
    sentence: str, mentions: Sequence[Named], roster: Roster, *, follows: bool
) -> Iterator[Piece]:
    """Cuts before each asset that may be acting. Weighing later drops what gives no order."""
    plain = plain_punctuation(sentence)
    spans, for_staff = list(_spans(plain, _CLAUSE_END)), is_for_staff(sentence)
    starts = [start for start, _ in spans]
    if len(mentions) > 1 and shares.is_a_list(plain, roster):
        mentions = ()
    strangers = () if for_staff else _subjects(plain, starts, mentions, roster)
    may_order = not for_staff or (mentions and _MEANT.search(plain))
    cuts: list[tuple[int, Named, bool]] = []
    for named in sorted([*mentions, *strangers], key=lambda each: each.start):
        clause = starts[bisect(starts, named.start) - 1]
        previous = cuts[-1][1] if cuts else None
        goes_on = follows or previous is not None
        # In "guarded by Owl and watched by Jace", the second order has lost its object.
        is_vague = bool(previous and _PASSIVE.search(plain[clause : named.start][-_NEAR:]))
        if previous and not is_vague and not WORD.search(plain, previous.end, clause):
            between = plain[previous.end : named.start][:_NEAR]
            if _AND.fullmatch(between) and named.name:
                cuts[-1] = cuts[-1][0], previous._replace(end=named.end), cuts[-1][2]
            elif not previous.name and not WORD.search(between):  # "my friend, Owl, will..."
                cuts[-1] = cuts[-1][0], named, cuts[-1][2]
            elif _runs_on(plain, between, named):
                cuts.append((named.start, named, True))
        elif named.name and _acts(plain, clause, named, follows=goes_on):
            if not (for_staff and named.by in ("slip", "hint")):
                cuts.append((clause if cuts else 0, named, is_vague or named.by == "hint"))
        elif may_order and _may_act(plain, clause, named, follows, alone=not cuts):
            cuts.append((clause if cuts else 0, named, True))
    if not cuts:
        yield Piece(sentence, None, for_staff)
    for (start, named, vague), following in zip_longest(cuts, cuts[1:]):
        text = sentence[start : following[0] if following else None]
        yield Piece(text, named.moved(-start), vague=vague)


def _subjects(
    sentence: str, starts: Sequence[int], mentions: Sequence[Named], roster: Roster
) -> Iterator[Named]:
    """Yields each subject that is no one we know, as in "the MC will guard me"."""
    for start in starts:
        if subject := _SUBJECT.match(sentence, start):
            first, last = subject.span("who")
            known = [(each.start, each.end) for each in mentions]
            known += ((each.start, each.end) for each in roster.directory.mentions(sentence))
            kinds = words.groups(subject["who"].split()[-1].lower())
            is_known = any(begins < last and first < ends for begins, ends in known)
            if not is_known and set(kinds) <= {"person", "title"}:
                yield Named("", first, last, "hint")


def _runs_on(sentence: str, between: str, named: Named) -> bool:
    """Whether one order follows another with no mark: "Jace asks about Gina Owl tails Bo"."""
    has_more = len(WORD.findall(sentence[named.end :][:_NEAR])) > 0
    is_its_own = sentence.lower().startswith(("his ", "her "), named.start)  # "use his contacts"
    is_named = named.by in ("name", "description") and len(WORD.findall(between)) > 1
    is_named = is_named and not is_its_own
    return has_more and is_named and _is_free(sentence, named)


def _may_act(sentence: str, clause: int, named: Named, follows: bool, *, alone: bool) -> bool:
    """For a sentence of no known shape, such as "It would help if Owl could tail Bo"."""
    before = sentence[clause : named.start]
    is_relayed = _RELAYED.search(before) or _OF_THE_LAST.match(before)
    if named.misspelt or asks_the_staff(sentence) or ((follows or not alone) and is_relayed):
        return False
    is_the_end = not WORD.search(sentence, named.end)
    if is_the_end and not alone and sentence[:clause].endswith(": "):
        return False  # "Dock Boys (defend): Jace"
    is_its_scene = alone and not follows and sentence.startswith("'s ", named.end)
    return _is_free(sentence, named, alone=alone) or (is_its_scene and bool(named.name))


def _is_free(text: str, named: Named, *, alone: bool = False) -> bool:
    """It is not, if the text guards it, remarks on it or rules it out."""
    before = text[: named.start][-_NEAR:]
    ward = _WARD.search(before)
    is_ward = ward and not (alone and ward["may_act"])
    is_ruled_out = _RULED_OUT.search(before) and not _AFTER_ALL.match(text, named.end)
    return not (is_ward or _REMARK.match(text, named.end) or is_ruled_out)


def _free_to_act(text: str, roster: Roster, *, alone: bool = False) -> Iterator[Named]:
    """With `alone`, "Me: cover from Owl" is Owl's to do, as its sentence names no other asset."""
    found = roster.find(text)
    for named, following in zip_longest(found, found[1:]):
        is_last = not following or _SENTENCE_END.search(text, named.end, following.start)
        if _is_free(text, named, alone=alone and named is found[0] and bool(is_last)):
            yield named


def _acts(sentence: str, clause: int, named: Named, *, follows: bool) -> bool:
    """`follows` means that another asset has already been given an order on this line."""
    before, after = sentence[clause : named.start][-_NEAR:], sentence[named.end :][:_NEAR]
    if _REMARK.match(after) or _RULED_OUT.search(before) or _SUPPOSED.search(before):
        return False
    if _OPENING.fullmatch(before):
        if clause and len(WORD.findall(after)) < 2:  # the last of a list, or after a colon
            return not (follows or named.misspelt) and sentence[:clause].rstrip().endswith(
                (":", "-")
            )
        return not (clause and follows and before.lower().startswith(("for", "with", "to")))
    if before.endswith("(") and _DICE_IN_BRACKETS.match(after):  # "Bo followed (Owl, 2 dice)"
        return True
    if (ward := _WARD.search(before)) and ward[0].startswith("for ") and _TO_DO.match(after):
        return not (follows and _OF_THE_LAST.match(sentence))  # "My plan is for Owl to tail Bo"
    sending = _SENDING.search(before)
    if sending is None:
        return False
    # In "he should tell Jace what he sees", Jace only listens.
    relayed = _RELAYED.search(before) or (follows and not _BY_THE_PLAYER.match(before))
    return not (sending["talk"] and relayed) or after.startswith(" to ")


def _with_their_reasons(found: Sequence[Piece], roster: Roster) -> list[Piece]:
    """Joins "Gina is up to something." to the "Have Owl tail her." that follows it."""
    joined: list[Piece] = []
    for piece in found:
        while piece.actor and joined and _leads_in(joined, roster):
            lead = joined.pop().text
            piece = piece._replace(text=lead + piece.text, actor=piece.actor.moved(len(lead)))
        joined.append(piece)
    return joined


def _leads_in(earlier: Sequence[Piece], roster: Roster) -> bool:
    *before, last = earlier
    if last.actor or last.for_staff or sums.in_prose(last.text):
        return False
    if not any(piece.actor for piece in before):
        return any(roster.names_a_target(p.text) for p in earlier if not p.for_staff)
    finished = _TURN.match(last.text) or sums.in_prose(before[-1].text)
    return bool(finished) and roster.names_a_target(last.text)
