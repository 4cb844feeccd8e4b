"""Whether a request may be made, and its roll."""

from dataclasses import replace

from influence.cycles.seam import Row
from influence.dice import odds
from influence.dice.pools import BOTCH, Pool
from influence.errors import Refusal
from influence.rulesets.backing.rules import catalogue, loans
from influence.rulesets.backing.rules.state import Backing, Request, Standing
from influence.text import words


def check(turn: Backing, request: Request, rarity: str | None) -> None:
    """Refuses a request that is not allowed, so that it rolls nothing and adds no history."""
    where, standing = request.organisation, _standing(turn, request)
    if not turn.in_play(request.character):
        raise Refusal("You were out of play when it came up. Ask again.")
    if request.background not in catalogue.backgrounds(turn):
        raise Refusal(f"{request.background} can no longer be requisitioned in this game.")
    if not standing.backing:
        raise Refusal(f"You no longer have Backing in {where}.")
    if request.background in standing.refused:
        raise Refusal(
            f"{where} has refused you {request.background} this week. Ask again next week."
        )
    possible = [turn.rules.rarities[rarity]] if rarity else turn.rules.rarities.values()
    most = max(each.most[standing.backing - 1] for each in possible)
    if request.dots > most:
        how = f"{request.what} is {rarity} in {where}, so " if rarity else ""
        fix = f"Ask for {most} or fewer." if most else "It takes more Backing."
        limit = f"with Backing {standing.backing} you cannot ask for {request.dots}"
        raise Refusal(f"{words.sentence(how + limit)}. {fix}")
    pool, makeup = _pool(turn, standing)
    if rarity and not pool.dice and _difficulty(turn, request, rarity) > standing.backing:
        raise Refusal(
            f"You would roll {makeup}, and your Backing is not enough by itself. Ask for less, "
            "or have a storyteller set your ratings."
        )


def make(turn: Backing, request: Request, rarity: str) -> None:
    table, dots, standing = turn.rules.rarities[rarity], request.dots, _standing(turn, request)
    difficulty = _difficulty(turn, request, rarity)
    working = f"{dots} x {table.multiplier} for {rarity} + {standing.history} history"
    granted, rolled = _roll(turn, standing, request, difficulty)
    history = standing.history + (table.granted if granted else table.refused)[dots - 1]
    refused = standing.refused if granted else (*standing.refused, request.background)
    turn.put(replace(standing, history=history, refused=refused, next_pool=(), next_dice=0))
    if granted:
        result = [Row("Result", "Granted.", "good"), *loans.grant(turn, request)]
    else:
        closed = f"You cannot ask them for {request.background} again this week."
        result = [Row("Result", f"Refused. {closed}", "bad")]
    turn.tell(
        request.character,
        f"Requisition: {request}",
        Row("Difficulty", f"{difficulty} ({working})"),
        *rolled,
        *result,
        Row("History", f"{history} with {request.organisation} (was {standing.history})"),
        prose=request.purpose,
    )


def _standing(turn: Backing, request: Request) -> Standing:
    return catalogue.standing(turn, request.character, request.organisation)


def _difficulty(turn: Backing, request: Request, rarity: str) -> int:
    return request.dots * turn.rules.rarities[rarity].multiplier + _standing(turn, request).history


def _roll(
    turn: Backing, standing: Standing, request: Request, difficulty: int
) -> tuple[bool, list[Row]]:
    """Returns whether the request is granted, and the rows that show the roll."""
    needed = difficulty - standing.backing
    pool, makeup = _pool(turn, standing)
    chance = odds.between(odds.score_chances(pool), needed if needed > 0 else BOTCH)
    turn.odds(
        f"{makeup} + {standing.backing} successes, to reach {difficulty}",
        [("Granted", chance), ("Refused", 1 - chance)],
    )
    if needed <= 0:
        return True, [Row("Roll", f"Not needed: Backing {standing.backing} is enough by itself.")]
    faces = turn.dice(request.character, f"Requisition {request}")(pool.dice)
    score = max(0, pool.score(faces))  # Backing gives a success, so nothing is a botch
    total = f"{score} + {standing.backing} Backing = {score + standing.backing}"
    shown = " ".join(map(str, sorted(faces)))
    return score >= needed, [Row("Pool", makeup), Row("Roll", f"{shown}: {total}")]


def _pool(turn: Backing, standing: Standing) -> tuple[Pool, str]:
    charter = turn.rules.organisations.get(standing.organisation)
    traits = standing.next_pool or (charter and charter.pool) or turn.rules.pool
    parts = [(turn.trait(standing.character, trait), trait) for trait in traits]
    if standing.next_dice:
        parts.append((standing.next_dice, "storyteller"))
    dice = max(0, sum(number for number, _ in parts))
    pool = Pool(dice, turn.rules.target, tens_doubled=True, ones_cancel=False)
    return pool, f"{words.dice(dice)} ({words.added_up(parts)})"
