"""Finds the sentences that speak of dice, as clauses of amounts, receivers and other words."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from influence.rulesets.v20.reading.forms import sums
from influence.rulesets.v20.reading.forms.patterns import WORD, pattern
from influence.rulesets.v20.reading.forms.roster import Roster
from influence.rulesets.v20.reading.prose.words import DEEDS, groups, is_grammar
from influence.text.words import NUMBERS

THE_REST, HALF = -1, -2
_NEAR = 100  # characters within which "it" may still mean the dice


_N = rf"(?:[0-5]|{'|'.join(NUMBERS[:6])}|a couple|a pair)(?:'s|x)?(?![\w'])"
INFLUENCE = r"(?:inf|infl|infs|in?f[lu]{1,2}[a-z]{1,2}[cs]e?)\b"
_UNIT = rf"(?:{INFLUENCE}|dices?\b|die\b)"
_DOTS = r"(?:pts?|points?|dots?)\b"
_OF_MY = (
    r"(?: (?:of|o|a(?= my)|from|my|me|his|her|the|\w+'s|extra|more|bonus|spare|remaining"
    rf"|other|last|single|only|available|leftover|own|{_DOTS}"
    rf"|(?-i:[A-Z]\w+)(?= {INFLUENCE})))*"
)
_UNITS = rf"{_OF_MY} ?{_UNIT}(?:(?: of)?(?: my)? (?:{_UNIT}|{_DOTS}))?"
_TO = r"on|onto|to|for|behind|into|towards?|with"
_GOES = (
    rf"(?= ?(?:$|[^\w\s']|(?:'s|{_TO}|go|goes|going|each|apiece|instead|here|in|please|pls|is|are"
    r"|\w+ed|i|and)\b))"
)
_AMOUNT = pattern(
    rf"(?<![\w#'])(?<!lvl )(?<!level )(?<!step )"
    r"(?<!the )(?<!th[eo]se )(?<!on that )(?<!on this )"
    rf"(?:(?P<nth>(?<!\bon )(?<!\bto )(?<!\bfor )(?<!\bof )(?:the|my|his|her) "
    rf"(?:second|third|fourth|fifth)"
    rf"(?:{_UNITS}|(?: one)?(?= ?(?:$|[,;)]|(?:goes|to|on|and|is for)\b))))"
    rf"|(?P<rest>(?:the|my|his|her) (?:other|remaining|last|final|spare)|every|all\b(?: of)?(?: my"
    rf"| the)?)(?: (?P<counted>{_N}))?(?:{_UNITS}|(?: of (?:them|it))?{_GOES})"
    rf"|(?P<left>(?:the )?(?:rest|remainder|balance|lot|leftover)|everything(?: i(?:'ve)? \w+)?"
    r"|max|full|remaining|(?:other|last)(?= di| inf| point))"
    rf"(?: (?P<counted_left>{_N}))?(?:{_UNITS}| {_DOTS}|{_GOES})"
    r"|(?P<whatever>(?:what(?:ever)?|any)\b(?:'s| \w+){0,4} (?:left(?: over)?|remains))"
    rf"(?:{_UNITS})?"
    rf"|(?P<both>(?<!are )(?<!will )(?<!can )(?<!they )both)(?:{_UNITS}|(?: of them)?{_GOES})"
    rf"|(?P<half>(?:the other )?half)(?:{_UNITS}|{_GOES})"
    rf"|(?P<none>(?:no|without)(?: any)?{_UNITS}|(?:none|nothing)(?= (?:{_TO})\b))"
    rf"|(?:{INFLUENCE}(?: di[c]?e)? ?[:=x+, ] ?(?=\+?{_N}(?! ?(?:/|of\b))\W*$))?\+? ?"
    rf"x?(?P<number>{_N})(?: of (?:my|the) {_N}(?= {_UNIT}))?(?:{_UNITS}| ?{_DOTS}| of mine)?"
    rf"|(?P<single>(?:an?|another|my|the|his|her){_OF_MY}(?: {INFLUENCE})? (?:die|point|dot)\b"
    rf"(?: of(?: my)? {INFLUENCE})?|an {INFLUENCE}|{INFLUENCE} die\b|die(?= (?:goes|on|to)\b))"
    rf"|(?P<it>(?<=\bgets )it|(?<=\bhave )it|(?<=\bhas )it"
    r"|(?:it|them)(?= (?:all )?(?:goes|go|to|on)\b))\b"
    rf"|(?P<some>(?:(?:my|the|some) )?{_UNIT}(?: dice| points)?))"
)
_ITEM = r"action|order|item|thing|act|step|task|line"
_BY_PLACE = pattern(
    rf"(?:\b(?:{_ITEM}|number|no\.?) ?#?|#|(?<!\S)(?=[1-9]\) \+?[0-5]\b))"
    r"(?P<number>[0-9]{1,2}|one|two|three|four|five)\b(?! di[ce]| inf)(?:\)(?= [0-5]))?"
    r"|(?:(?<=\bon )|(?<=\bto )|(?<=\bfor )|(?<=\bof )|(?<=\bbetween )"
    r"|(?=the (?:former|latter|(?:first|last) (?:\w+ )?gets?)))"
    r"(?:the )?(?P<place>first|second|third|fourth|last|former|latter)"
    r"(?: (?P<many>two|three)| one| action| order| job| item)?\b"
    rf"|(?:\b(?:{_ITEM}) (?!i [a-z])(?!a \w)\(?|(?<=\w )\(|(?<!\S)(?=\w+\))"
    r"|(?<=\bon |\bto )(?=[b-e]\b|a(?:,| and|$)))(?P<letter>[a-e]|i{1,3}|iv)\b(?!')\)?"
    r"|\b(?-i:(?P<capital>[B-E]|II|III|A(?=\W*$|,| and)))\b(?![.'])"
)
_PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "last": -1, "former": 0, "latter": -1}
_PLACES |= {"i": 0, "ii": 1, "iii": 2, "iv": 3} | {
    letter: place for place, letter in enumerate("abcde")
}
_SENTENCE = re.compile(r"(?:[^.!?\n]|(?<=\b[DM]r)\.|(?<=\b[dm]r)\.|(?<=\b[Mm]rs)\.|\.(?=\w))+")
_CLAUSE_END = pattern(
    r"[,;()\[\]|/]|\b(?:and|but|so|since|because|while|then|who|which|except)\b| & | -+ (?=\D*\d)"
)
OF_DICE = pattern(
    rf"(?<![a-z]){_UNIT}|\bof mine\b|\b(?:{_N}|my|both)(?: \w+)? {_DOTS}|\+ ?[0-5]\b"
    rf"|\bthe (?:last|other|remaining|spare) {_DOTS}(?= ?(?:$|[.,;)]|goes|is|to|on))"
)
IS_INFLUENCE = pattern(rf"{INFLUENCE}|\bmy\b|mine")
TRAILING = pattern(
    rf"\b(?:(?:the|my) (?:other|remaining|last) (?:{_N}|half)|the (?:rest|other|remainder)"
    rf"|(?:with|w/) ?[1-5]|(?:gets?|may have|can have|give (?:him|her|them)) {_N})\W*$"
    r"|\b(?:split|spent|spending|allocat\w+|(?:gets|have|has) it)\b"
    rf"|\b(?:(?:the|my|his|her) (?:other|rest|spare|remainder|last|second|third|fourth|fifth)"
    rf"|{_N})(?: {_N})?(?: goes| go| is|'s)? (?:to|on|for) "
    r"|\bother point|\beverything i(?:'ve| have)? \w+(?: (?:on|behind) |\W*$)"
    rf"|\b(?:gets?|with|using|takes?|have|has) (?:the|my) "
    rf"(?:other|last|remaining|second|third|fourth)(?: {_N})?(?= ?[,;)]| and |\W*$)"
)
CORRECTS = pattern(
    r"\b(?:actually|make (?:that|it)|scratch|correction|second thoughts?|bump|instead|edit)\b"
)
_BROKERS = pattern(r"broker|\bpb\b|convert")
_ONE_DIE = pattern(r"(?!every).*(?:die|point)|the last")
_A_RATING = pattern(r"\W*influence\W+[0-9](?: ?\(\D*\))?\s*")
MINE = pattern(rf"\bmy (?:\w+ )?{_UNIT}(?! (?:is|of|in|over|are)\b)|{_UNIT} i\b")
_A_LIST = re.compile(r"(?:\D{0,25}\b[0-5]\b){2,6}\D{0,25}")
_LEADS = frozenset(_TO.replace("s?", "|towards").split("|"))
_PRONOUNS = frozenset(WORD.findall("he she they him his her their them this that here"))
_FILLERS = _LEADS | _PRONOUNS
_FILLERS |= frozenset(
    WORD.findall(
        "and but so then i im ive id ill m d ll ve s re we my our the a an of it its is are be "
        "been am was can could will would should may please pls go goes going get gets getting "
        "got has have having take takes give gives giving put puts putting throw throwing toss "
        "add adds adding added spend spends spending spent use uses using used assign assigned "
        "allocate allocated allocation split divide divided share shared between evenly equally "
        "each apiece per want like let lets just only also too oh ok okay yes obviously course "
        "actually instead make bump up second thought thoughts edit ooc ps p btw note staff dice "
        "die inf infl influence total pool point points dot dots extra bonus boost help helping "
        "in order respectively x month cycle time one w all both as think guess there dump drop "
        "stick lend receives"
    )
)


class Token(NamedTuple):
    kind: Literal["amount", "asset", "number", "place", "pronoun", "lead", "word"]
    start: int
    end: int
    value: int = 0  # an amount's dice, an action's number, or its place among the actions
    text: str = ""  # an asset's name, or else the words
    is_bare: bool = False  # an amount with no word of dice, or dice with no amount


class Clause(NamedTuple):
    start: int
    end: int
    tokens: list[Token]
    is_talk: bool  # it names no target and tells of no deed, so it is only about the dice

    def of(self, *kinds: str) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds]


def sentences(text: str, roster: Roster, any_up_to: int = 0) -> Iterator[tuple[str, list[Clause]]]:
    """Yields the sentences that speak of dice, and those that only go on with a list of them.

    It also yields any that is shorter than `any_up_to`.
    """
    goes_on, rating = False, roster.me.trait("Influence")
    for found in _SENTENCE.finditer(text):
        sentence = found[0]
        is_sure = bool(OF_DICE.search(sentence))
        may_be = is_sure or goes_on or len(sentence) < any_up_to
        may_be = may_be or bool(TRAILING.search(sentence) or CORRECTS.search(sentence))
        is_other = _BROKERS.search(sentence) or _A_RATING.fullmatch(sentence)
        if is_other or not (may_be or _A_LIST.fullmatch(sentence)):
            goes_on = False
            continue
        tokens = _tokens(text, found.start(), found.end(), roster, rating)
        if not may_be and {each.kind for each in tokens} - {"lead"} != {"amount", "asset"}:
            continue  # only "Owl 2, Jace 1" needs no word of dice
        within = {at for t in tokens if t.kind != "word" for at in range(t.start, t.end)}
        ends = _CLAUSE_END.finditer(text, found.start(), found.end())
        cuts = [cut for cut in ends if cut.start() not in within]
        edges = [found.start(), *(edge for cut in cuts for edge in cut.span()), found.end()]
        clauses = [
            _clause(text, *span, tokens, roster)
            for span in zip(edges[::2], edges[1::2], strict=True)
        ]
        yield sentence, clauses
        goes_on = is_sure or (goes_on and not any(each.of("word") for each in clauses))


def _clause(text: str, start: int, end: int, tokens: Sequence[Token], roster: Roster) -> Clause:
    first, last = (bisect_left(tokens, at, key=lambda token: token.start) for at in (start, end))
    own = list(tokens[first:last])
    others = [token.text for token in own if token.kind == "word"]
    is_a_deed = any(not DEEDS.isdisjoint(groups(word)) for word in others)
    is_talk = not others or not (is_a_deed or roster.names_a_target(text[start:end]))
    return Clause(start, end, own, is_talk)


def _tokens(text: str, start: int, end: int, roster: Roster, rating: int) -> list[Token]:
    named = (each for each in roster.find(text) if start <= each.start < end)
    found = [Token("asset", each.start, each.end, text=each.name) for each in named]

    taken = {at for token in found for at in range(token.start, token.end)}

    def add(*tokens: Token) -> None:
        if taken.isdisjoint(span := range(tokens[0].start, tokens[0].end)):
            taken.update(span)
            found.extend(tokens)

    for match in _BY_PLACE.finditer(text, start, end):
        if match["number"]:
            add(Token("number", *match.span(), _number(match["number"])))
        else:
            place = _PLACES[(match["place"] or match["letter"] or match["capital"]).lower()]
            many = _number(match["many"] or "1")
            places = range(place - many + 1, 0) if place < 0 else range(place, place + many)
            add(*(Token("place", *match.span(), each) for each in places))
    has_a_pool = bool(sums.in_prose(text[start:end]))
    for match in _AMOUNT.finditer(text, start, end):
        if amount := _amount(match, rating, has_a_pool=has_a_pool):
            add(amount)
    for word in WORD.finditer(text, start, end):
        key = word[0].lower()
        if key in _LEADS or key in _PRONOUNS:
            add(Token("lead" if key in _LEADS else "pronoun", *word.span(), text=key))
        elif key not in _FILLERS:
            add(Token("word", *word.span(), text=key))
    found.sort(key=lambda token: token.start)
    # "Two weeks" and "one thing" count something else.
    return [
        token._replace(kind="word") if _counts_a_noun(text, token, following) else token
        for token, following in zip_longest(found, found[1:])
    ]


def _counts_a_noun(text: str, token: Token, following: Token | None) -> bool:
    is_next = following and following.kind == "word" and text[token.end : following.start] == " "
    is_a_noun = is_next and following and not is_grammar(following.text)
    return bool(is_a_noun) and token.kind == "amount" and is_a_number(token)


def is_a_number(amount: Token) -> bool:
    return amount.text.isdecimal() or amount.text.lower() in NUMBERS


def _amount(match: re.Match[str], rating: int, *, has_a_pool: bool) -> Token | None:
    said, is_influence = match[0], bool(IS_INFLUENCE.search(match[0]))
    is_bare = not (OF_DICE.search(said) or re.search(_DOTS, said)) or bool(match["some"])
    if match["some"] and has_a_pool and not MINE.search(said):
        return None
    if match["it"]:
        is_of_dice = OF_DICE.search(match.string, max(0, match.start() - _NEAR), match.end() + 30)
        return Token("amount", *match.span(), THE_REST, "it", is_bare=True) if is_of_dice else None
    if counted := match["number"] or match["counted"] or match["counted_left"]:
        dice = _number(counted)
        in_a_sum = has_a_pool and not match["rest"] and (not is_bare or "+" in match.string)
        if not is_influence and (dice > rating or in_a_sum):
            return None
    elif match["both"] or match["none"] or match["half"]:
        dice = 2 if match["both"] else HALF if match["half"] else 0
    else:
        is_one = match["single"] or match["nth"] or _ONE_DIE.fullmatch(said)
        dice = 1 if is_one else THE_REST
    start = match.end() - len(said.lstrip())
    return Token("amount", start, match.end(), dice, said.strip(), is_bare)


def _number(word: str) -> int:
    word = word.lower().removesuffix("'s").removesuffix("x")
    return int(word) if word.isdigit() else 2 if " " in word else NUMBERS.index(word)
