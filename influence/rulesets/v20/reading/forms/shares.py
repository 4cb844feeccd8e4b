"""Reads what words say about Influence dice: how many, and for whom.

An amount goes to the receiver beside it in its clause.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from influence.rulesets.v20.reading.forms import asides, sums
from influence.rulesets.v20.reading.forms.dicewords import (
    CORRECTS,
    INFLUENCE,
    IS_INFLUENCE,
    MINE,
    OF_DICE,
    THE_REST,
    TRAILING,
    Clause,
    Token,
    is_a_number,
    sentences,
)
from influence.rulesets.v20.reading.forms.patterns import pattern
from influence.rulesets.v20.reading.forms.roster import Roster
from influence.text.names import plain_punctuation

_NOT_SPENT = pattern(
    r"n't\b|\b(?:not|dont|never|no need|(?:d|would) have"
    r"|if(?! (?:\w+ (?:is|am) |\w+'[sm] )?(?:possible|ok|i may|i can|allowed))"
    r"|sav\w+|hold\w*(?! (?:the|down))|keep\w* (?:the|my|1|one)|next"
    r"|last (?:month|cycle|time)|job|had|plenty|enough)\b"
)
_KEPT = pattern(
    r"\b(?:unspent|unused|reserve\w*|available|rating|scenes?|banked|saved|held|back|left ?over)\b"
)
_KEEPS = pattern(r"\b(?:keep|hold|bank|pocket)\w* (?:on ?to |back )?$")
_HAS = pattern(r"\b(?:i|we)(?: \w+)? (?:have|got)\b|\bi'?ve\b")
_OF_THE_POOL = pattern(r"\b(?:exp|expertise|aoe|armou?ry|base|spec\w*|merit|diff\w*)\b")
_TALLY = pattern(r"[0-9] (?:out )?of [0-9]")
_SPENDING = pattern(
    rf"(?<!\bhis )(?<!\bher )(?<!\bof )(?<!\bto )\b{INFLUENCE}(?! (?:sub|act|form|ord))"
)
_EACH = pattern(
    r"\b(?:each|apiece|per (?:action|asset)|every(?:one|body) (?:gets|has|can)|on every\w+$)\b"
    r"(?! (?:night|day|week))|\bboth\b(?=[^.,]{1,30} and [^.,]{1,30} (?:get|have|take) )"
)
_EVENLY = pattern(
    r"\b(?:evenly|equally|(?:split|divided?|shared?|spread)\b.* (?:between|among|across)"
    r"|split (?:the|my) \w+$)\b"
)
_LONGEST_ECHO = 50  # characters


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


_RECEIVERS = ("asset", "number", "place")
_MOST_IN_A_CLAUSE = 20  # amounts, which is more than anyone has dice


def in_text(text: str, roster: Roster) -> Iterator[Share]:
    text = asides.without_retractions(plain_punctuation(text))
    for sentence, clauses in sentences(text, roster):
        corrects = bool(CORRECTS.search(sentence))
        for share in _in_sentence(text, sentence, clauses):
            yield share._replace(corrects=corrects)


def echo(text: str, roster: Roster) -> int:
    """The dice in a sentence like "She gets one too", which is clear only beside others like it."""
    text = plain_punctuation(text)
    for sentence, clauses in sentences(text, roster, any_up_to=_LONGEST_ECHO):
        spent = [token for each in clauses if _spends(text, each) for token in _amounts(each)]
        is_talk = all(each.is_talk and not each.of(*_RECEIVERS) for each in clauses)
        is_talk = is_talk and sum(len(each.of("word")) for each in clauses) < 2
        if len(spent) == 1 and is_talk and not (_is_vague(spent[0]) or sums.in_prose(sentence)):
            is_idiom = spent[0].text.lower() in ("all", "it", "them", "both", "everything")
            return 0 if is_idiom else spent[0].value
    return 0


def unread(text: str, roster: Roster, *, at_all: bool) -> Iterator[str]:
    """Yields each sentence that seems to spend Influence, and in which no share was found.

    With `at_all`, the word "Influence" is enough, with no amount.
    """
    text = plain_punctuation(text)
    for sentence, clauses in sentences(text, roster):
        is_kept = _NOT_SPENT.search(sentence) or _KEPT.search(sentence) or _TALLY.search(sentence)
        is_counted = any(t.value and not t.is_bare for each in clauses for t in each.of("amount"))
        spends = is_counted or (at_all and _SPENDING.search(sentence))
        if spends and not (is_kept or sums.in_prose(sentence)):
            yield from [sentence] * (not any(_in_sentence(text, sentence, clauses)))


def is_a_list(sentence: str, roster: Roster) -> bool:
    """Whether it only shares out dice among several assets, as "Owl 2, Jace 1" does."""
    clauses = [each for _, some in sentences(sentence, roster) for each in some]
    has_several = all(sum(len(c.of(kind)) for c in clauses) > 1 for kind in ("asset", "amount"))
    # Other words may lead up to the list or follow it, but none comes after an asset's name.
    named = (dropwhile(lambda token: token.kind != "asset", each.tokens) for each in clauses)
    is_bare = not any(token.kind == "word" for tokens in named for token in tokens)
    return has_several and is_bare and all(each.is_talk for each in clauses)


def without_dice(text: str, roster: Roster) -> str:
    """The words less their talk of dice, which says nothing of what the action is."""
    if text not in roster.undiced:
        roster.undiced[text] = _without_dice(text, roster)
    return roster.undiced[text]


def _without_dice(text: str, roster: Roster) -> str:
    cuts = []
    for _, clauses in sentences(plain_punctuation(text), roster):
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


def _in_sentence(text: str, sentence: str, clauses: Sequence[Clause]) -> Iterator[Share]:
    spent = [each for each in clauses if _spends(text, each)]
    amounts = [token for clause in spent for token in _amounts(clause)]
    named = [token for clause in clauses for token in clause.of(*_RECEIVERS)]
    explicit = bool(IS_INFLUENCE.search(sentence))
    is_only_dice = all(clause.is_talk for clause in clauses)
    if each := bool(_EACH.search(sentence)):  # in "split my dice, one each", only "one" counts
        amounts = [amount for amount in amounts if not _is_vague(amount)] or amounts
    if len(amounts) == 1 and (each or _EVENLY.search(sentence)):
        named = [] if each and len(named) == 1 else named
        yield Share(amounts[0].value, named, sentence, False, explicit, not each, not named)
    elif is_only_dice and (row := _in_a_row(amounts, named)) and not _TALLY.search(sentence):
        yield from (
            Share(n.value, [to], sentence, is_explicit=explicit, row=0 if named else len(row))
            for n, to in row
        )
    else:
        yield from _clause_by_clause(text, sentence, clauses, explicit)


def _clause_by_clause(
    text: str, sentence: str, clauses: Sequence[Clause], explicit: bool
) -> Iterator[Share]:
    waiting: Share | None = None  # dice that a later clause may yet give to someone
    stands = False  # whether they count if none does
    subject: list[Token] = []  # the last clause, if it only named someone
    is_talk = all(each.is_talk for each in clauses)
    for clause in clauses:
        words, is_short = text[clause.start : clause.end], not clause.of("word")
        own = _amounts(clause) if _spends(text, clause) else []
        if waiting and (to := _taker_of_the_last(clause)):
            yield waiting._replace(receivers=to)
            waiting, own = None, []
        for amount in own[:_MOST_IN_A_CLAUSE]:
            receivers = _beside(amount, clause, of_dice=explicit) or (subject if is_short else [])
            share = Share(amount.value, receivers, words, is_explicit=explicit)
            if _EACH.match(text[amount.end : clause.end].strip()) and not clause.of(*_RECEIVERS):
                yield share._replace(receivers=(), is_for_all=True)
            elif receivers:
                yield share
            elif not (waiting and amount.is_bare):
                yield from [waiting] if waiting and stands else []
                waiting, stands = share, _stands_alone(amount, clause, words, sentence)
        is_first = clause is clauses[0] or is_talk
        subject = clause.of(*_RECEIVERS) if is_short and is_first and not own else []
    is_given_out = any(
        _beside(a, each) for each in clauses for a in each.of("amount")[:_MOST_IN_A_CLAUSE]
    )
    # In "Of my 3 dice, 2 go to Owl", the first amount is only the total.
    if waiting and stands and not (is_given_out and is_talk):
        yield waiting


def _taker_of_the_last(clause: Clause) -> list[Token]:
    """The receiver in a clause like "Owl has it", or "(2 Influence) to the second"."""
    opening = takewhile(lambda token: token.kind != "word", clause.tokens)
    to = [each for each in opening if each.kind in (*_RECEIVERS, "pronoun")][:1]
    if not to or any(amount.text != "it" for amount in clause.of("amount")):
        return []
    return to if not clause.of("word") or clause.tokens[0].kind == "lead" else []


def _amounts(clause: Clause) -> list[Token]:
    """In "Influence: 2 to Owl", the first word is a heading and no amount."""
    found = clause.of("amount")
    return [each for each in found if not _is_vague(each)] or found[:1]


def _is_vague(amount: Token) -> bool:
    return amount.is_bare and bool(OF_DICE.search(amount.text))


def _stands_alone(amount: Token, clause: Clause, words: str, sentence: str) -> bool:
    """Whether an amount is spent with no one named: "the other two", but not "I have 2 dice"."""
    if not amount.is_bare:
        return amount.value == THE_REST or not _HAS.search(words.partition(amount.text)[0])
    if is_a_number(amount):
        is_cued = CORRECTS.search(sentence) or TRAILING.search(sentence)
        return bool(is_cued) and not clause.of("word")
    if _is_vague(amount):
        return bool(MINE.search(words)) and (clause.is_talk or amount is clause.tokens[-1])
    is_of_dice = OF_DICE.search(sentence) or amount.text.lower().startswith(("the ", "my ", "ev"))
    is_plain = clause.is_talk or amount is clause.tokens[-1]
    return amount.text != "it" and bool(is_of_dice) and is_plain


def _spends(text: str, clause: Clause) -> bool:
    amounts, words = clause.of("amount"), text[clause.start : clause.end]
    if not amounts or _NOT_SPENT.search(text, clause.start, amounts[0].start):
        return False
    if _KEEPS.search(text[clause.start : amounts[0].start]):
        return False
    is_a_term = _OF_THE_POOL.search(words) and not IS_INFLUENCE.search(words)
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


def _beside(amount: Token, clause: Clause, *, of_dice: bool = False) -> list[Token]:
    """Who the dice are for: "2 on Owl", "Owl gets 2", or the words of "2 on the permits"."""
    at = clause.tokens.index(amount)
    before, after = clause.tokens[:at], clause.tokens[at + 1 :]
    if amount.text == "it" and clause.of("word"):
        return []
    if amount.is_bare and not clause.is_talk and any(each.kind == "word" for each in before):
        is_of_dice = _is_vague(amount) or TRAILING.search(f"{amount.text}.")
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
    is_on = is_led and near[0].text in (("on", "for") if of_dice else ("on",))
    says_dice = not amount.is_bare or (opening == before and (is_on or not is_a_number(amount)))
    is_its_own = [each.text for each in near[:2]] in (
        ["for", own] for own in ("his", "her", "their")
    )
    describes = is_led and says_dice and not is_its_own  # "for his trouble" describes no action
    return [each for each in after if each.kind == "word"] if describes else []
