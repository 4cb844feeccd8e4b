"""The roll that settles a clash or a bidding war."""

from dataclasses import dataclass, replace

from influence.cycles.seam import Row
from influence.dice.sums import PASSING, SIDES, Grade
from influence.rulesets.tokens.rules import checks, criticals, endings, matters, pools
from influence.rulesets.tokens.rules.events import Weaken, about
from influence.rulesets.tokens.rules.state import RULESET, Effect, OfPool, Side, Tokens
from influence.text.screens import Tone
from influence.text.words import sentence

# By (this side passed, the other did).
_VERDICTS: dict[tuple[bool, bool], tuple[str, Tone]] = {
    (True, False): ("won", "good"),
    (False, True): ("lost", "bad"),
    (True, True): ("drawn, with a small gain for each side", "warn"),
    (False, False): ("a muddle, in which neither side gains", "warn"),
}


@dataclass(frozen=True)
class Contestant:
    """A side or an effect, as it stood when it rolled."""

    matter: Effect | Side
    effect: Effect | None  # what it stands to lose
    weight: int
    roll: str
    grade: Grade
    spent: tuple[criticals.Spent, ...]

    @property
    def passed(self) -> bool:
        return self.grade in PASSING


def weight(turn: Tokens, matter: Effect | Side) -> int:
    effect = matters.defended(turn, matter) if isinstance(matter, Side) else None
    return matter.weight + (effect.weight if effect else 0)


def settle(turn: Tokens, first: Effect | Side, second: Effect | Side) -> str:
    """Rolls, moves the tokens and tells both. Returns a summary for storytellers."""
    everyone = (*matters.people(turn, first), *matters.people(turn, second))
    one, other = _contestant(turn, first, second), _contestant(turn, second, first)
    pairs = ((one, other), (other, one))
    for side in (first, second):
        if isinstance(side, Side):
            endings.end(turn, side, "burn")
    fates = [_fate(turn, own, foe) for own, foe in pairs]
    for (own, foe), fate in zip(pairs, fates, strict=True):
        _report(turn, own, foe, fate)
        if own.effect and own.effect.how == "lock" and own.passed and foe.passed:
            question = f"{matters.for_desk(turn, own.effect)} survives a draw. Does it lose a tier?"
            event = about(Weaken, own.effect)
            turn.ask_staff(event, question, ("keep", "lower"), concerns=everyone)
        if own.grade.startswith("critical"):
            criticals.offer(turn, _critical(turn, own, foe))
    return _summary(turn, one, other)


@RULESET.on(Weaken)
def weaken(turn: Tokens, event: Weaken) -> None:
    if turn.text == "lower" and (effect := turn.get(Effect, event.character, event.number)):
        now = turn.put(replace(effect, weakened=effect.weakened + 1)).what(turn.rules)
        turn.tell(effect.character, f"Weakened: {matters.title(turn, effect)}", Row("Now", now))


def _roll(turn: Tokens, own: Effect | Side, foe: Effect | Side) -> tuple[str, Grade]:
    if isinstance(own, Side) and own.assured:
        return "None: an AP passes it", "success"
    check = checks.in_contest(turn, own, weight(turn, foe) - weight(turn, own))
    faces = turn.dice(own.character, matters.title(turn, own), sides=SIDES)(check.dice)
    return check.told(faces), check.grade(faces)


def _contestant(turn: Tokens, own: Effect | Side, foe: Effect | Side) -> Contestant:
    roll, grade = _roll(turn, own, foe)
    effect = own if isinstance(own, Effect) else matters.defended(turn, own)
    shares: list[tuple[OfPool, int]] = [(own, own.tokens - own.bonus)]
    shares += [(s, s.tokens) for s in matters.supports(turn, own) if s.character == own.character]
    still_locked = isinstance(own, Effect) and own.how == "lock"
    spent = tuple(
        criticals.Spent(character=share.character, sphere=share.sphere, mode=share.mode, tokens=n)
        for share, n in shares
        if not still_locked
    )
    return Contestant(own, effect, weight(turn, own), roll, grade, spent)


def _fate(turn: Tokens, own: Contestant, foe: Contestant) -> str:
    """Applies the roll to a contestant's effect, and says what became of it."""
    effect = own.effect
    if effect is None:
        return f"It is {'ended' if own.passed and not foe.passed else 'still there'}."
    if own.passed or (effect.how == "lock" and not foe.passed):
        if effect.how == "burn" and foe.passed:
            turn.put(replace(effect, weakened=effect.weakened + 1))
            return f"#{effect.number} goes ahead, as a minor success."
        return f"#{effect.number} {'stands' if effect.how == 'lock' else 'goes ahead'}."
    if effect.is_a_debt:
        # Otherwise a friend's challenge would write off any loan.
        endings.default_on(turn, effect)
        return f"#{effect.number} is lost, and its tokens are stuck until you make it good."
    endings.end(turn, effect, "burn")
    return f"#{effect.number} is ended, and its tokens are burned."


def _report(turn: Tokens, own: Contestant, foe: Contestant, fate: str) -> None:
    verdict, tone = _VERDICTS[own.passed, foe.passed]
    face = sentence(matters.face(turn, foe.matter))
    turn.tell(
        own.matter.character,
        f"Settled: {matters.title(turn, own.matter)}",
        Row("Against", f"{face}, who {'passed' if foe.passed else 'failed'}"),
        Row("Tokens", f"{own.weight} to their {foe.weight}"),
        Row("Your roll", own.roll),
        Row("Result", f"{sentence(verdict)}.", tone),
        Row("The effect", fate),
        pools.left(turn, own.matter),
    )


def _critical(turn: Tokens, own: Contestant, foe: Contestant) -> criticals.Critical:
    mine, theirs = own.matter, foe.matter
    return criticals.Critical(
        character=mine.character,
        sphere=mine.sphere,
        mode=mine.mode,
        serial=turn.number(mine.character, "critical"),
        success=own.passed,
        title=f"#{mine.number}",
        foe=OfPool(character=theirs.character, sphere=theirs.sphere, mode=theirs.mode),
        foe_title=f"#{theirs.number}",
        spent=own.spent,
    )


def _summary(turn: Tokens, own: Contestant, foe: Contestant) -> str:
    unseen = (each.matter.character for each in (own, foe) if each.matter.mode == "covert")
    return (
        f"{matters.for_desk(turn, own.matter)} against {turn.name(foe.matter.character)}, "
        f"{own.weight} tokens to {foe.weight}: {_VERDICTS[own.passed, foe.passed][0]}."
        + "".join(f" {turn.name(who)} acted covertly: do not name them." for who in unseen)
    )
