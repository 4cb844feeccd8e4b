"""The parts of a line with no labels: the asset's heading, its description, and the dice."""

from influence.rulesets.v20.reading.forms import asides, sums
from influence.rulesets.v20.reading.forms.patterns import pattern
from influence.rulesets.v20.reading.forms.roster import Named, Roster
from influence.text.names import plain_punctuation

_A_COURTESY = pattern(r"^\W*(?:to|mrs?|ms|miss)\b")
_ADDRESS = pattern(r"(?:[\w.]+[,:]? ){0,3}")
_CELL_END = pattern(
    r"\s*(?:\A-|[|\t:;,=()\[\]/>~\u00b7\u00bb\u2022\u2190-\u2bff\U0001f300-\U0001faff]|(?<!-)-+[>\s]|\s-+\s|\s{2,}|\.+\s|\.{3,}|$)[\s>*_~-]*"
)
_LAST_CELL = pattern(r"\s*(?:[|\t;(\[]|\s-+\s|\s/+\s|\s{2,}|[.,]\s|=>|->|(?<=[a-z])[-,])")
_A_COUNT = pattern(r"(?<![^\W_])[0-9]{1,2}(?![0-9])")
_MOST_CELLS = 12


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
    return bool(is_short and _ADDRESS.fullmatch(before)) and not asides.tells_of_a_deed(
        before + after
    )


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
        # The cell may be thousands of digits, which `int` would refuse.
        if cell.strip().isdecimal() and (float(cell) > 5 or "+" in plain[position:]):
            break  # a pool, since no level is so high
        position = end.end()
    return text[:position], text[position:]


def with_dice(text: str, roster: Roster) -> tuple[str, str]:
    """Splits "ask around | 9 dice" into the words and the dice."""
    plain = plain_punctuation(text)
    starts = [0, *(cut.start() for cut in _LAST_CELL.finditer(plain))][-_MOST_CELLS:]
    for start in starts:
        if is_dice(plain[start:], roster):
            ending = "." if plain.startswith(".", start) or plain.rstrip().endswith(".") else ""
            return text[:start] + ending, text[start:].strip(" |\t;.,/->")
    return text, ""


def is_dice(text: str, roster: Roster) -> bool:
    has_a_number = _A_COUNT.search(sums.in_digits(text))
    return bool(has_a_number) and not roster.strange_words(text, sums.WORDS | roster.traits)
