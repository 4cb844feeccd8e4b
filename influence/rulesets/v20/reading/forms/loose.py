"""Cuts text with no labels into pieces, by which asset is told to act."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from influence.core import limits
from influence.errors import Refusal
from influence.rulesets.v20.reading.forms import asides, dicewords, leads, shares, slips
from influence.rulesets.v20.reading.forms.leads import OF_THE_LAST, Piece
from influence.rulesets.v20.reading.forms.patterns import NEAR, WORD, pattern
from influence.rulesets.v20.reading.forms.roster import Named, Roster
from influence.rulesets.v20.reading.prose import words
from influence.rulesets.v20.rules import spelling
from influence.text.names import plain_punctuation

KINDS = "|".join(sorted(spelling.KIND_WORDS, key=len, reverse=True))

_SENTENCE_END = pattern(
    r"(?<=[.!?]) [(\[](?=[^()\[\]]{0,20}(?:inf|di[ce]))[^()\[\]]{1,30}[)\]]\s+|"  # "Go. (1 inf) "
    r"(?<![. ]\.\.\.)(?<!(?<!\w')\b[a-z]\.)"
    r"(?<!\b(?:dr|mr|ms|st|lt|fr|vs|no)\.)(?<!\b(?:mrs|det|sgt|lvl|exp)\.)(?<!\b(?:sr|jr)\.)"
    r"(?<!\binf\.(?= (?:on|to|for|di[ce]+|each|goes)\b| \W))"
    r"(?<!\b[0-9]\.(?= [A-Z]))(?:(?<=[.!?])|(?<=[.!?][\"')]))\s+|(?<=[^.!?] [0-9]\.)\s+"
    r"|\s(?=(?:\(?[0-9]|\((?:[a-e]|i{1,3}|iv))\) (?!and ))"
)
_CLAUSE_END = pattern(r"[;,:]\s+|\s(?=(?:and|while|then|but|so|plus|also) )|\s[-/|&+]+\s|\)\s+|\(")
_A_PRONOUN = pattern(r"(?:s?he|they)\b")
_AND = pattern(r",? (?:and|&|\+) (?:the )?")
_SUBJECT = pattern(
    r"\W{0,20}(?:(?:and|while|then|also|so|but|meanwhile),? )?"
    r"(?P<who>(?:the|my|our)(?! other| rest)(?: [a-z]+){1,2}?|[a-z]{4,}ers"
    r"|(?-i:[A-Z]\.|[A-Z]{2,3}))(?= (?:is|are|will|can|should|gonna|[a-z]{3,}s)\b| ?:"
    r"|(?<=s) (?!and |or |that|wh|s?he|they|[io]n|of|at|from|i\b)[a-z])"
)
_A_NICKNAME = pattern(r"(?:the )?([a-z]{4,})(?: ?[.:]| -| (?:is|are|will|can|should|to|go)\b)")
_EPITHET = (
    r"(?:(?:my|our|the|his|her|good|old|little|young|poor|\w+'s) (?:"
    r"(?!(?:of|to|on|for|from|since|because|as|if|so|but) )[\w-]+,? ){0,4})?"
)
_OPENING = pattern(
    rf"[\W\d]*(?:(?:{leads.TURNS}|and|while|but|so|ok(?:ay)?|now|please|can|could|for|to|with|using|btw"
    r"|that|dear(?:est)?|attn|attention|memo|(?:orders?|instructions?|note) (?:to|for)"
    rf"|p\.?p?\.?s|edit|actually|this (?:month|cycle|time|round|window)|{KINDS})[\W\d]+)*"
    rf"{_EPITHET}(?:(?:mrs?|ms|miss|dr)\b)?\W*"
)
_SENDING = pattern(
    r"\b(?:hav(?:e|ing)|has|send\w*|want\w*|like|love|need\w*|put\w*|get\w*|us(?:e|es|ing)|let\w*"
    r"|task\w*|order\w*|assign\w*|set\w*|dispatch\w*|instruct\w*|post\w*|station\w*|deploy\w*"
    r"|\w+ed by|job for|direct\w*|sic\w*|pay\w*|point\w*|mov\w+"
    r"|sent|(?P<talk>ask\w*|tell\w*|told|call\w*(?: up| on| in)?"
    r"|keep\w*|leav\w+|tap\w*|lean\w* on|(?:turn\w*|reach\w* out|go\w*|talk\w*|word) to|meet\w*"
    rf"(?: with)?|visit\w*|finds?|phon\w+|ring\w*|slip\w*|giv\w+|summon\w*))\s+{_EPITHET}\W?$"
)
_RULED_OUT = pattern(
    r"(?:n't|\b(?:not|no|never|dont|(?:last|next) (?:month|cycle|time)"
    rf"|{asides.ONCE_MEANT}))\b"
    r"(?:[^\w.;:(]+\w+){0,4}[^\w.;:(]*$"
)
_MEANT = pattern(r"\b(?:meant|forgot|correction)\b")
_SUPPOSED = pattern(r"\b(?:if|whether)\b")
# After a name, these make a remark about the asset and not an order to it.
_REMARK = pattern(
    r"'s\b(?!(?: just| also| still| only| now)? (?:gonn\w+|action|job|task|order|mission|on|to"
    r"|\w+ing?)\b)|\s+(?:was|were|had(?! be)|did"
    r"|said|told|found|heard|saw|got|gave|knows|thinks|says"
    r"|(?:has|have) (?:been|had|not|[0-9]|[a-z]+ed)"
    r"|(?!need|feed|head|proceed)[a-z]{2,}ed|(?:is|are) (?:my|an?|new|still (?:pending|waiting)))\b"
    r"(?! (?:body ?guard|guard|lookout|escort|eyes))"
)
_POSTSCRIPT = pattern(r"\W*(?:p\.?p?\.?s|btw)\b\W*")
_DICE_IN_BRACKETS = pattern(r"[,:]? [^()]{0,20}(?:[0-9]|\bdi[c]?e\b)[^()]{0,20}\)")
_RELAYED = pattern(r"\b(?:should|(?:he|she|they) (?:will|can|must|may))\b")
_BY_THE_PLAYER = pattern(
    r"\W*(?:(?:and|then|also|next)\W+)*(?:i\b|(?-i:(?!He |She |They )[A-Z]\w+ \w))"
)
_WARD = pattern(
    r"\b(?:(?:protect|(?:body)?guard|defend|cover|escort|watch|tell|thank|help|babysit)\w*|over"
    r"|(?:report|pass|send|bring|deliver|go|back|next|close)\w*(?: \w+){0,4} to|towards?|about"
    r"|like|near|after|against|into|at|around|(?P<may_act>for|from|of|to|on(?:to)?|with|behind"
    r"|[a-z]{3,}ed)) (?:the |my )?\W*$"
)
_TO_DO = pattern(r" to (?!the |my |an? |(?-i:[A-Z]))")
_WHO_WILL = pattern(r",? who(?:(?:'s| is| are) (?:to|\w+ing)|'ll| will| should| can| shall)\b")
# As in "She nods at Owl", before she tells him what to do.
_AT = pattern(r"\b(?:at|about) (?:the |my )?$")
_PASSIVE = pattern(r"\w+ed by (?:the |my )?$")


def pieces(line: str, roster: Roster, *, listed: bool, in_a_run: bool = False) -> list[Piece]:
    """In an item of a list, an asset is the actor wherever it is named.

    `in_a_run` means that the line above gave an order, so this one may be another in its shape.
    """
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
    if postscript and actor and not is_sure and not asides.is_for_staff(plain[postscript.end() :]):
        return [Piece(line, actor, vague=True)] if "?" not in plain else found
    return leads.joined(found, roster, in_a_run=in_a_run)


def require_readable(text: str) -> None:
    """Each sentence is weighed against its neighbours, which is slow by the thousand."""
    plain = plain_punctuation(text)
    if len(_SENTENCE_END.findall(plain)) > limits.FORM_SENTENCES:
        most = f"{limits.FORM_SENTENCES:,} sentences"
        raise Refusal(f"A form takes up to {most}. Shorten it.", code="limit")
    for line in plain.split("\n"):
        breaks = _SENTENCE_END.findall(line) + _CLAUSE_END.findall(line)
        if len(breaks) > limits.PARAGRAPH_CLAUSES:
            most = f"{limits.PARAGRAPH_CLAUSES} clauses"
            raise Refusal(f"A form's paragraph takes up to {most}. Break it up.", code="limit")


def before_another_order(text: str, roster: Roster) -> tuple[str, str]:
    """Splits "9 dice. Owl will tail Bo." after its first sentence."""
    found = pieces(text, roster, listed=False) if roster.find(text) else []
    first = next((n for n, piece in enumerate(found) if n and piece.actor), len(found))
    cut = sum(len(piece.text) for piece in found[:first]) if found else len(text)
    return text[:cut].strip(), text[cut:]


def may_act(text: str, roster: Roster) -> Iterator[str]:
    """Yields each asset that the words might be giving an order to."""
    return asides.not_resting(
        text, _free_to_act(plain_punctuation(text), roster, alone=True), roster
    )


def _spans(text: str, boundary: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    cuts = [0, *(cut.end() for cut in boundary.finditer(text)), len(text)]
    return ((start, end) for start, end in pairwise(cuts) if start < end)


def _clauses(
    sentence: str, mentions: Sequence[Named], roster: Roster, *, follows: bool
) -> Iterator[Piece]:
    """Cuts before each asset that may be acting. Weighing later drops what gives no order."""
    plain = plain_punctuation(sentence)
    spans, for_staff = list(_spans(plain, _CLAUSE_END)), asides.is_for_staff(sentence)
    starts = [start for start, _ in spans]
    if asides.is_disowned(plain):
        yield Piece(sentence, None, for_staff=True)
        return
    if len(mentions) > 1 and shares.is_a_list(plain, roster):
        mentions = ()
    strangers = () if for_staff else _subjects(plain, starts, mentions, roster)
    is_meant = not for_staff or (mentions and _MEANT.search(plain))
    may_order = is_meant and not asides.asks_the_staff(plain)
    cuts: list[tuple[int, Named, bool]] = []
    with_a_name = {bisect(starts, each.start) for each in mentions if each.by == "name"}
    for named in sorted([*mentions, *strangers], key=lambda each: each.start):
        if named.by == "hint" and bisect(starts, named.start) in with_a_name:
            continue  # "With the lads away Owl keeps watch" is Owl's
        clause = starts[bisect(starts, named.start) - 1]
        previous = cuts[-1][1] if cuts else None
        goes_on = follows or previous is not None
        # In "guarded by Owl and watched by Jace", the second order has lost its object.
        is_vague = bool(previous and _PASSIVE.search(plain[clause : named.start][-NEAR:]))
        if previous and not is_vague and not WORD.search(plain, previous.end, clause):
            between = plain[previous.end : named.start][:NEAR]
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
    if not cuts and (spoken_of := next(_spoken_of(plain, mentions), None)) and not for_staff:
        cuts.append((0, spoken_of, True))
    if not cuts:
        yield Piece(sentence, None, for_staff)
    for (start, named, vague), following in zip_longest(cuts, cuts[1:]):
        text = sentence[start : following[0] if following else None]
        yield Piece(text, named.moved(-start), vague=vague)


def _spoken_of(sentence: str, mentions: Sequence[Named]) -> Iterator[Named]:
    """An asset is seldom named except to act or to rest, so the model is left to say which."""
    for named in mentions:
        before = sentence[: named.start][-NEAR:]
        is_addressed = named.by == "name" and _AT.search(before)
        if named.by in ("name", "description") and (is_addressed or not _is_guarded(before)):
            yield named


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
        elif not (start or mentions) and (word := _A_NICKNAME.match(sentence)):
            is_known = slips.is_ordinary(word[1].lower()) or roster.names_a_target(word[1])
            is_known = is_known or word[1].lower() in roster.me.name.lower()
            if not (is_known or roster.describes(word[1]) or words.groups(word[1].lower())):
                yield Named("", *word.span(1), "hint")


def _runs_on(sentence: str, between: str, named: Named) -> bool:
    """Whether one order follows another with no mark: "Jace asks about Gina Owl tails Bo"."""
    has_more = len(WORD.findall(sentence[named.end :][:NEAR])) > 0
    is_its_own = sentence.lower().startswith(("his ", "her "), named.start)  # "use his contacts"
    is_named = named.by in ("name", "description") and len(WORD.findall(between)) > 1
    is_named = is_named and not is_its_own
    return has_more and is_named and _is_free(sentence, named)


def _may_act(sentence: str, clause: int, named: Named, follows: bool, *, alone: bool) -> bool:
    """For a sentence of no known shape, such as "It would help if Owl could tail Bo"."""
    before = sentence[clause : named.start]
    is_relayed = _RELAYED.search(before) or OF_THE_LAST.match(before)
    is_sent = _SENDING.search(before[-NEAR:]) or _TO_DO.match(sentence, named.end)
    if named.by == "hint" and before.strip() and not is_sent:
        return False
    if named.misspelt or ((follows or not alone) and is_relayed):
        return False
    is_the_end = not WORD.search(sentence, named.end)
    if is_the_end and not alone and sentence[:clause].endswith(": "):
        return False  # "Dock Boys (defend): Jace"
    is_its_scene = alone and not follows and sentence.startswith("'s ", named.end)
    return _is_free(sentence, named, alone=alone) or (is_its_scene and bool(named.name))


def _is_free(text: str, named: Named, *, alone: bool = False) -> bool:
    """It is not, if the text guards it, remarks on it or rules it out."""
    before = text[: named.start][-NEAR:]
    ward = _WARD.search(before)
    is_ward = ward and not (alone and ward["may_act"])
    return not (is_ward or _REMARK.match(text, named.end) or _RULED_OUT.search(before))


def _is_guarded(before: str) -> bool:
    return bool((ward := _WARD.search(before)) and not ward["may_act"])


def _free_to_act(text: str, roster: Roster, *, alone: bool = False) -> Iterator[Named]:
    """With `alone`, "Me: cover from Owl" is Owl's to do, as its sentence names no other asset."""
    found = roster.find(text)
    for named, following in zip_longest(found, found[1:]):
        is_last = not following or _SENTENCE_END.search(text, named.end, following.start)
        if _is_free(text, named, alone=alone and named is found[0] and bool(is_last)):
            yield named


def _acts(sentence: str, clause: int, named: Named, *, follows: bool) -> bool:
    """`follows` means that another asset has already been given an order on this line."""
    before, after = sentence[clause : named.start][-NEAR:], sentence[named.end :][:NEAR]
    if _REMARK.match(after) or _RULED_OUT.search(before) or _SUPPOSED.search(before):
        return False
    if _WHO_WILL.match(after) and (dicewords.OF_DICE.search(before) or not _is_guarded(before)):
        return True
    if _OPENING.fullmatch(before):
        if clause and len(WORD.findall(after)) < 2:  # the last of a list, or after a colon
            return not (follows or named.misspelt) and sentence[:clause].rstrip().endswith(
                (":", "-")
            )
        is_within = clause and follows and not sentence.endswith("; ", 0, clause)
        return not (is_within and before.lower().startswith(("for", "with", "to")))
    if before.endswith("(") and _DICE_IN_BRACKETS.match(after):  # "Bo followed (Owl, 2 dice)"
        return True
    if (ward := _WARD.search(before)) and ward[0].startswith("for ") and _TO_DO.match(after):
        return not (follows and OF_THE_LAST.match(sentence))  # "My plan is for Owl to tail Bo"
    sending = _SENDING.search(before)
    if sending is None:
        return False
    # In "he should tell Jace what he sees", Jace only listens.
    relayed = _RELAYED.search(before) or (follows and not _BY_THE_PLAYER.match(before))
    return not (sending["talk"] and relayed) or after.startswith(" to ")
