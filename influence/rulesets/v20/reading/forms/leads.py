"""Joins "Gina is up to something." to the "Have Owl tail her." that follows it."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from influence.rulesets.v20.reading.forms import dicewords, sums
from influence.rulesets.v20.reading.forms.patterns import pattern
from influence.rulesets.v20.reading.forms.roster import Named, Roster
from influence.text.words import NUMBERS

TURNS = (
    r"also|meanwhile|first(?:ly| up| off)?|second(?:ly)?|third(?:ly)?|fourth|next(?: up)?|then"
    r"|last(?:ly)?|finally|separately|as for|oh|plus|in the meantime|on top of that"
)
_TURN = pattern(rf"\W*(?:and )?(?:{TURNS})\b")
OF_THE_LAST = pattern(r"\W*(?:he|she|they|it|his|her|their|if|this|that)\b")
_A_COUNTER = pattern(rf"\W*[a-z]+ #?(?:[0-9]{{1,2}}|{'|'.join(NUMBERS[1:7])})\.\s*")  # "Scene 2."
_POINTS_BACK = pattern(r"\b(?:s?he|him|her|his|them|it|that|there)\b")


class Piece(NamedTuple):
    """A run of sentences. `actor` is the asset that it gives an order to, if it begins one."""

    text: str
    actor: Named | None = None
    for_staff: bool = False
    vague: bool = False  # the sentence names the asset, but in no known shape of an order


def joined(found: Sequence[Piece], roster: Roster, *, in_a_run: bool) -> list[Piece]:
    """`found` are the pieces of one line. With `in_a_run`, the line above gave an order."""
    done: list[Piece] = []
    for piece in found:
        if piece.actor and (many := _leading(done, piece, roster, in_a_run=in_a_run)):
            lead = "".join(each.text for each in done[-many:])
            del done[-many:]
            piece = piece._replace(text=lead + piece.text, actor=piece.actor.moved(len(lead)))
        done.append(piece)
    return done


def _leading(done: Sequence[Piece], order: Piece, roster: Roster, *, in_a_run: bool) -> int:
    """How many of the sentences just before an order belong to it."""
    run = [each.text for each in takewhile(_is_loose, reversed(done))][::-1]
    if not run:
        return 0
    earlier = done[: len(done) - len(run)]
    if not earlier:
        is_a_row = in_a_run and not (order.vague or OF_THE_LAST.match(run[0]))
        if is_a_row or _A_COUNTER.fullmatch(run[0]):
            return len(run)
    last = next((each for each in reversed(earlier) if each.actor), None)
    lacks_one = _POINTS_BACK.search(order.text) and not roster.names_a_target(order.text)
    known = roster.targets_in(last.text) if last else []
    for place, text in enumerate(run):
        if not (targets := roster.targets_in(text)):
            continue
        is_finished = last is None or _TURN.match(text) or (not place and not earlier[-1].actor)
        is_new = known and targets[0] not in known and not OF_THE_LAST.match(text)
        if is_finished or (lacks_one and is_new) or (not place and sums.in_prose(earlier[-1].text)):
            return len(run) - place
    return 0


def _is_loose(piece: Piece) -> bool:
    """Talk of dice ends the order before it, so it never leads into the next."""
    is_of_dice = sums.in_prose(piece.text) or dicewords.OF_DICE.search(piece.text)
    return not (piece.actor or piece.for_staff or is_of_dice)
