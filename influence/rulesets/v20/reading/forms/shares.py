"""Reads what words say about Influence dice: how many, and for whom.

A clause is a row of amounts, receivers and other words. An amount goes to the receiver beside it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile, zip_longest
from typing import Literal, NamedTuple

from influence.rulesets.v20.reading.forms import sums
from influence.rulesets.v20.reading.forms.roster import WORD, Roster
from influence.rulesets.v20.reading.prose.words import DEEDS, groups, is_grammar
from influence.text.names import plain_punctuation
from influence.text.words import NUMBERS

THE_REST, HALF = -1, -2
_NEAR = 100  # characters within which "it" may still mean the dice


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_N = rf"(?:[0-5]|{'|'.join(NUMBERS[:6])}|a couple|a pair)(?:'s|x)?(?![\w'])"
_INFLUENCE = r"(?:inf|infl|infs|in?f[lu]{1,2}[a-z]{1,2}[cs]e?)\b"
_UNIT = rf"(?:{_INFLUENCE}|dices?\b|die\b)"
_DOTS = r"(?:pts?|points?|dots?)\b"
_OF_MY = (
    r"(?: (?:of|o|a(?= my)|from|my|his|her|the|\w+'s|extra|more|bonus|spare|remaining"
    rf"|other|last|single|only|available|leftover|own|{_DOTS}"
    rf"|(?-i:[A-Z]\w+)(?= {_INFLUENCE})))*"
)
_UNITS = rf"{_OF_MY} ?{_UNIT}(?:(?: of)?(?: my)? (?:{_UNIT}|{_DOTS}))?"
_TO = r"on|onto|to|for|behind|into|towards?|with"
_GOES = (
    rf"(?= ?(?:$|[^\w\s']|(?:{_TO}|go|goes|going|each|apiece|instead|here|in|please|pls|is|are"
    r"|\w+ed|i)\b))"
)
_AMOUNT = _pattern(
    rf"(?<![\w#'])(?<!lvl )(?<!level )(?<!step )(?<!the )(?<!th[eo]se )"
    rf"(?:(?P<rest>(?:the|my) (?:other|remaining|last|final|spare)|every|all\b(?: of)?(?: my"
    rf"| the)?)(?: (?P<counted>{_N}))?(?:{_UNITS}|(?: of (?:them|it))?{_GOES})"
    rf"|(?P<left>(?:the )?(?:rest|remainder|balance|lot)|everything(?: i(?:'ve)? \w+)?"
    r"|max|full|leftover|remaining|other(?= di| inf))"
    rf"(?: (?P<counted_left>{_N}))?(?:{_UNITS}|{_GOES})"
    r"|(?P<whatever>(?:what(?:ever)?|any)\b(?:'s| \w+){0,4} (?:left(?: over)?|remains))"
    rf"|(?P<both>both)(?:{_UNITS}|(?: of them)?{_GOES})"
    rf"|(?P<half>(?:the other )?half)(?:{_UNITS}|{_GOES})"
    rf"|(?P<none>(?:no|without)(?: any)?{_UNITS}|(?:none|nothing)(?= (?:{_TO})\b))"
    rf"|(?:{_INFLUENCE}(?: di[c]?e)? ?[:=x+ ] ?(?=\+?[0-5]\b(?! ?(?:/|of\b))\W*$))?\+? ?"
    rf"(?P<number>{_N})(?:{_UNITS}| ?{_DOTS}| of mine)?"
    rf"|(?P<single>(?:an?|my|the|his|her){_OF_MY}(?: {_INFLUENCE})? (?:die|point|dot)\b"
    rf"(?: of(?: my)? {_INFLUENCE})?|an {_INFLUENCE}|{_INFLUENCE} die\b|die(?= (?:goes|on|to)\b))"
    rf"|(?P<it>(?<=\bgets )it|(?<=\bhave )it|(?<=\bhas )it"
    r"|(?:it|them)(?= (?:all )?(?:goes|go|to|on)\b))\b"
    rf"|(?P<some>(?:(?:my|the|some) )?{_UNIT}(?: dice| points)?))"
)
_BY_PLACE = _pattern(
    r"(?:\b(?:action|order|item|number|no\.?) ?#?|#)"
    r"(?P<number>[0-9]{1,2}|one|two|three|four|five)\b"
    r"|(?:(?<=\bon )|(?<=\bto )|(?<=\bfor )|(?<=\bof )"
    r"|(?=the (?:former|latter|first \w+ gets?)))"
    r"(?:the )?(?P<place>first|second|third|fourth|last|former|latter)"
    r"(?: (?P<many>two|three)| one| action| order| job| item)?\b"
    r"|(?<=\w )\((?P<letter>[a-e]|i{1,3})\)"
    r"|\b(?-i:(?P<capital>[B-E]|II|III|A(?=\W*$|,| and)))\b(?![.'])"
)
_PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "last": -1, "former": 0, "latter": -1}
_PLACES |= {"i": 0, "ii": 1, "iii": 2} | {letter: place for place, letter in enumerate("abcde")}
_SENTENCE = re.compile(r"(?:[^.!?\n]|(?<=\b[DM]r)\.|(?<=\b[dm]r)\.|(?<=\b[Mm]rs)\.|\.(?=\w))+")
_CLAUSE_END = _pattern(
    r"[,;()\[\]|/]|\b(?:and|but|so|since|because|while|then|who|which)\b| & | -+ (?=\D*\d)"
)
_OF_DICE = _pattern(
    rf"(?<![a-z]){_UNIT}|\bof mine\b|\b(?:{_N}|my|both)(?: \w+)? {_DOTS}|\+ ?[0-5]\b"
    rf"|\bthe (?:last|other|remaining|spare) {_DOTS}(?= ?(?:$|[.,;)]|goes|is|to|on))"
)
_IS_INFLUENCE = _pattern(rf"{_INFLUENCE}|\bmy\b|mine")
_TRAILING = _pattern(
    rf"\b(?:(?:the|my) (?:other|remaining|last) (?:{_N}|half)|the (?:rest|other|remainder)"
    r"|(?:with|w/) ?[1-5])\W*$"
    r"|\b(?:split|spent|spending|allocat\w+|(?:gets|have|has) it)\b"
    rf"|\b(?:the (?:other|rest|spare|remainder)|{_N})(?: {_N})?"
    r"(?: goes| go| is)? (?:to|on|for) "
)
CORRECTS = _pattern(
    r"\b(?:actually|make (?:that|it)|scratch|correction|second thoughts?|bump|instead|edit)\b"
)
_NOT_SPENT = _pattern(
    r"n't\b|\b(?:not|dont|never"
    r"|if(?! (?:\w+ (?:is|am) |\w+'[sm] )?(?:possible|ok|i may|i can|allowed))"
    r"|sav\w+|hold\w*(?! (?:the|down))|keep\w* (?:the|my|1|one)|next"
    r"|last (?:month|cycle|time)|job|had|plenty|enough)\b"
)
_KEPT = _pattern(
    r"\b(?:unspent|unused|reserve\w*|available|rating|scenes?|banked|saved|held|back|left ?over)\b"
)
_HAS = _pattern(r"\b(?:i|we)(?: \w+)? (?:have|got)\b|\bi'?ve\b")
_OF_THE_POOL = _pattern(r"\b(?:exp|expertise|aoe|armou?ry|base|spec\w*|merit|diff\w*)\b")
_BROKERS = _pattern(r"broker|\bpb\b|convert")
_TALLY = _pattern(r"[0-9] (?:out )?of [0-9]")
_A_RATING = _pattern(r"\W*influence\W+[0-9](?: ?\(\D*\))?\s*")
_MINE = _pattern(rf"\bmy (?:\w+ )?{_UNIT}(?! (?:is|of|in|over|are)\b)|{_UNIT} i\b")
_A_LIST = re.compile(r"(?:\D{0,25}\b[0-5]\b){2,6}\D{0,25}")
_SPENDING = _pattern(
    rf"(?<!\bhis )(?<!\bher )(?<!\bof )(?<!\bto )\b{_INFLUENCE}(?! (?:sub|act|form|ord))"
)
_EACH = _pattern(r"\b(?:each|apiece|per (?:action|asset))\b(?! (?:night|day|week))")
_EVENLY = _pattern(r"\b(?:evenly|equally|(?:split|divided?|shared?)\b.* between)\b")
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


class Share(NamedTuple):
    """With no receivers, the dice are for the action whose words these are."""

    dice: int
    receivers: Sequence[Token]
    clause: str
    corrects: bool = False
    is_explicit: bool = False  # it says that the dice are Influence, so they are no pool
    is_split: bool = False  # the receivers divide the dice between them
    is_for_all: bool = False  # the receivers are the actions that have no share of their own
    row: int = 0  # in a row such as "2/1/0", how many actions it is for


class _Clause(NamedTuple):
    start: int
    end: int
    tokens: list[Token]
    is_talk: bool  # it names no target and tells of no deed, so it is only about the dice

    def of(self, *kinds: str) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds]


_RECEIVERS = ("asset", "number", "place")


def in_text(text: str, roster: Roster) -> Iterator[Share]:
    text = plain_punctuation(text)
    for sentence, clauses in _sentences(text, roster):
        corrects = bool(CORRECTS.search(sentence))
        for share in _in_sentence(text, sentence, clauses):
            yield share._replace(corrects=corrects)


def unread(text: str, roster: Roster) -> Iterator[str]:
    """Yields each sentence that seems to spend Influence, and in which no share was found."""
    text = plain_punctuation(text)
    for sentence, clauses in _sentences(text, roster):
        is_kept = _NOT_SPENT.search(sentence) or _KEPT.search(sentence) or _TALLY.search(sentence)
        if _SPENDING.search(sentence) and not (is_kept or sums.in_prose(sentence)):
            yield from [sentence] * (not any(_in_sentence(text, sentence, clauses)))


def is_a_list(sentence: str, roster: Roster) -> bool:
    """Whether it only shares out dice among several assets, as "Owl 2, Jace 1" does."""
    clauses = [each for _, some in _sentences(sentence, roster) for each in some]
    has_several = all(sum(len(c.of(kind)) for c in clauses) > 1 for kind in ("asset", "amount"))
    return has_several and not any(clause.of("word") for clause in clauses)


def without_dice(text: str, roster: Roster) -> str:
    """The words less their talk of dice, which says nothing of what the action is."""
    cuts = []
    for _, clauses in _sentences(plain_punctuation(text), roster):
        for clause in clauses:
            amounts, others = clause.of("amount"), clause.of("word")
            if not amounts or (others and amounts[0].is_bare):
                continue
            first, words = amounts[0], text[clause.start : clause.end]
            after = [each.text for each in clause.tokens if each.start >= first.end][:1]
            opens = not others or (others[0].start > first.start and after in (["on"], ["behind"]))
            if opens and not roster.names_a_target(words):
                cuts.append((clause.start, clause.end))
            else:
                cuts += ((each.start, each.end) for each in amounts if not each.is_bare)
    edges = [0, *(edge for cut in cuts for edge in cut), len(text)]
    kept = "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return re.sub(r"(?:[ ,]+(?:and|with|so))*[ ,]*(?=[.!]|$)|\(\W*\)", "", kept) if cuts else text


def _sentences(text: str, roster: Roster) -> Iterator[tuple[str, list[_Clause]]]:
    """Yields the sentences that speak of dice, and those that only go on with a list of them."""
    goes_on, rating = False, roster.me.trait("Influence")
    for found in _SENTENCE.finditer(text):
        sentence = found[0]
        is_sure = bool(_OF_DICE.search(sentence))
        may_be = is_sure or goes_on or _TRAILING.search(sentence) or CORRECTS.search(sentence)
        is_other = _BROKERS.search(sentence) or _A_RATING.fullmatch(sentence)
        if is_other or not (may_be or _A_LIST.fullmatch(sentence)):
            goes_on = False
            continue
        tokens = _tokens(text, found.start(), found.end(), roster, rating)
        if not may_be and {each.kind for each in tokens} - {"lead"} != {"amount", "asset"}:
            continue  # only "Owl 2, Jace 1" needs no word of dice
        cuts = [
            cut
            for cut in _CLAUSE_END.finditer(text, found.start(), found.end())
            if not any(t.start <= cut.start() < t.end for t in tokens if t.kind != "word")
        ]
        edges = [found.start(), *(edge for cut in cuts for edge in cut.span()), found.end()]
        clauses = [
            _clause(text, *span, tokens, roster)
            for span in zip(edges[::2], edges[1::2], strict=True)
        ]
        yield sentence, clauses
        goes_on = is_sure or (goes_on and not any(each.of("word") for each in clauses))


def _clause(text: str, start: int, end: int, tokens: Sequence[Token], roster: Roster) -> _Clause:
    own = [token for token in tokens if start <= token.start < end]
    others = [token.text for token in own if token.kind == "word"]
    is_a_deed = any(not DEEDS.isdisjoint(groups(word)) for word in others)
    is_talk = not others or not (is_a_deed or roster.names_a_target(text[start:end]))
    return _Clause(start, end, own, is_talk)


def _tokens(text: str, start: int, end: int, roster: Roster, rating: int) -> list[Token]:
    named = (each for each in roster.find(text) if start <= each.start < end)
    found = [Token("asset", each.start, each.end, text=each.name) for each in named]

    def add(*tokens: Token) -> None:
        if all(t.end <= tokens[0].start or tokens[0].end <= t.start for t in found):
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
    return bool(is_a_noun) and token.kind == "amount" and _is_a_number(token)


def _is_a_number(amount: Token) -> bool:
    return amount.text.isdecimal() or amount.text.lower() in NUMBERS


def _amount(match: re.Match[str], rating: int, *, has_a_pool: bool) -> Token | None:
    said, is_influence = match[0], bool(_IS_INFLUENCE.search(match[0]))
    is_bare = not (_OF_DICE.search(said) or re.search(_DOTS, said)) or bool(match["some"])
    if match["some"] and has_a_pool and not _MINE.search(said):
        return None
    if match["it"]:
        is_of_dice = _OF_DICE.search(match.string, max(0, match.start() - _NEAR), match.end() + 30)
        return Token("amount", *match.span(), THE_REST, "it", is_bare=True) if is_of_dice else None
    if counted := match["number"] or match["counted"] or match["counted_left"]:
        dice = _number(counted)
        in_a_sum = has_a_pool and not match["rest"] and (not is_bare or "+" in match.string)
        if not is_influence and (dice > rating or in_a_sum):
            return None
    elif match["both"] or match["none"] or match["half"]:
        dice = 2 if match["both"] else HALF if match["half"] else 0
    else:
        dice = 1 if match["single"] or re.fullmatch("(?!every).*die", said.lower()) else THE_REST
    start = match.end() - len(said.lstrip())
    return Token("amount", start, match.end(), dice, said.strip(), is_bare)


def _number(word: str) -> int:
    word = word.lower().removesuffix("'s").removesuffix("x")
    return int(word) if word.isdigit() else 2 if " " in word else NUMBERS.index(word)


def _in_sentence(text: str, sentence: str, clauses: Sequence[_Clause]) -> Iterator[Share]:
    spent = [each for each in clauses if _spends(text, each)]
    amounts = [token for clause in spent for token in _amounts(clause)]
    named = [token for clause in clauses for token in clause.of(*_RECEIVERS)]
    explicit = bool(_IS_INFLUENCE.search(sentence))
    is_only_dice = all(clause.is_talk for clause in clauses)
    if each := bool(_EACH.search(sentence)):  # in "split my dice, one each", only "one" counts
        amounts = [amount for amount in amounts if not _is_vague(amount)] or amounts
    if len(amounts) == 1 and (each or _EVENLY.search(sentence)):
        yield Share(amounts[0].value, named, sentence, False, explicit, not each, not named)
    elif is_only_dice and (row := _in_a_row(amounts, named)) and not _TALLY.search(sentence):
        yield from (
            Share(n.value, [to], sentence, is_explicit=explicit, row=0 if named else len(row))
            for n, to in row
        )
    else:
        yield from _clause_by_clause(text, sentence, clauses, explicit)


def _clause_by_clause(
    text: str, sentence: str, clauses: Sequence[_Clause], explicit: bool
) -> Iterator[Share]:
    waiting: Share | None = None  # dice that a later clause may yet give to someone
    stands = False  # whether they count if none does
    subject: list[Token] = []  # the last clause, if it only named someone
    for clause in clauses:
        words, is_short = text[clause.start : clause.end], not clause.of("word")
        own = _amounts(clause) if _spends(text, clause) else []
        if waiting and (to := _taker_of_the_last(clause)):
            yield waiting._replace(receivers=to)
            waiting, own = None, []
        for amount in own:
            receivers = _beside(amount, clause) or (subject if is_short else [])
            share = Share(amount.value, receivers, words, is_explicit=explicit)
            if receivers:
                yield share
            elif not (waiting and amount.is_bare):
                yield from [waiting] if waiting and stands else []
                waiting, stands = share, _stands_alone(amount, clause, words, sentence)
        is_first = clause is clauses[0] or all(each.is_talk for each in clauses)
        subject = clause.of(*_RECEIVERS) if is_short and is_first and not own else []
    is_given_out = any(_beside(a, each) for each in clauses for a in each.of("amount"))
    # In "Of my 3 dice, 2 go to Owl", the first amount is only the total.
    if waiting and stands and not (is_given_out and all(each.is_talk for each in clauses)):
        yield waiting


def _taker_of_the_last(clause: _Clause) -> list[Token]:
    """The receiver in a clause like "Owl has it", or "(2 Influence) to the second"."""
    opening = takewhile(lambda token: token.kind != "word", clause.tokens)
    to = [each for each in opening if each.kind in (*_RECEIVERS, "pronoun")][:1]
    if not to or any(amount.text != "it" for amount in clause.of("amount")):
        return []
    return to if not clause.of("word") or clause.tokens[0].kind == "lead" else []


def _amounts(clause: _Clause) -> list[Token]:
    """In "Influence: 2 to Owl", the first word is a heading and no amount."""
    found = clause.of("amount")
    return [each for each in found if not _is_vague(each)] or found[:1]


def _is_vague(amount: Token) -> bool:
    return amount.is_bare and bool(_OF_DICE.search(amount.text))


def _stands_alone(amount: Token, clause: _Clause, words: str, sentence: str) -> bool:
    """Whether an amount is spent with no one named: "the other two", but not "I have 2 dice"."""
    if not amount.is_bare:
        return amount.value == THE_REST or not _HAS.search(words.partition(amount.text)[0])
    if _is_a_number(amount):
        is_cued = CORRECTS.search(sentence) or _TRAILING.search(sentence)
        return bool(is_cued) and not clause.of("word")
    if _is_vague(amount):
        return bool(_MINE.search(words)) and (clause.is_talk or amount is clause.tokens[-1])
    is_of_dice = _OF_DICE.search(sentence) or amount.text.lower().startswith(("the ", "my "))
    is_plain = clause.is_talk or amount is clause.tokens[-1]
    return amount.text != "it" and bool(is_of_dice) and is_plain


def _spends(text: str, clause: _Clause) -> bool:
    amounts, words = clause.of("amount"), text[clause.start : clause.end]
    if not amounts or _NOT_SPENT.search(text, clause.start, amounts[0].start):
        return False
    is_a_term = _OF_THE_POOL.search(words) and not _IS_INFLUENCE.search(words)
    return not (is_a_term or (_KEPT.search(words) and not clause.of(*_RECEIVERS, "pronoun")))


def _in_a_row(amounts: Sequence[Token], named: Sequence[Token]) -> list[tuple[Token, Token]]:
    """Pairs "Owl 2, Jace 1" or "split 2/1". An amount before the row is only their total."""
    amounts = [each for each in amounts if not _is_vague(each)]
    if len(amounts) > 2 and amounts[0].value == sum(each.value for each in amounts[1:]):
        is_a_total = not amounts[0].is_bare and len(amounts) != len(named)
        amounts = amounts[is_a_total:]
    if not named and all(each.is_bare and each.value >= 0 for each in amounts):
        named = [Token("place", 0, 0, place) for place in range(len(amounts))]
    return list(zip(amounts, named, strict=True)) if len(amounts) == len(named) > 1 else []


def _beside(amount: Token, clause: _Clause) -> list[Token]:
    """Who the dice are for: "2 on Owl", "Owl gets 2", or the words of "2 on the permits"."""
    at = clause.tokens.index(amount)
    before, after = clause.tokens[:at], clause.tokens[at + 1 :]
    if amount.text == "it" and clause.of("word"):
        return []
    if amount.is_bare and not clause.is_talk and any(each.kind == "word" for each in before):
        is_of_dice = _is_vague(amount) or _TRAILING.search(f"{amount.text}.")
        if not is_of_dice and not any(each.kind in _RECEIVERS for each in after[:2]):
            return []  # a number among other words, as in "from 2 to dawn"
    # In talk of dice, a verb such as "allotted" does not part an amount from its receiver.
    near = [each for each in after if each.kind != "word" or not clause.is_talk]
    near = near[[each.kind for each in near[:2]] == ["lead", "lead"] :][:3]  # "are to go to"
    is_led = bool(near) and near[0].kind == "lead"
    for token in near[is_led:]:
        if token.kind in _RECEIVERS and (is_led or token is after[0] or not before):
            return [each for each in after if each.start == token.start]
        if token.kind != "pronoun":
            break
        if is_led and all(each.kind != "word" for each in after[after.index(token) + 1 :][:1]):
            return [token]
    opening = list(takewhile(lambda token: token.kind != "word", before))
    subject = [each for each in opening if each.kind in _RECEIVERS]
    if subject and (clause.is_talk or opening == before):
        return subject[-1:]
    is_on = is_led and near[0].text == "on"
    says_dice = not amount.is_bare or (opening == before and (is_on or not _is_a_number(amount)))
    is_its_own = is_led and not is_on and near[1:] and near[1].text in ("his", "her", "their")
    describes = is_led and says_dice and not is_its_own  # "for his trouble" describes no action
    return [each for each in after if each.kind == "word"] if describes else []
