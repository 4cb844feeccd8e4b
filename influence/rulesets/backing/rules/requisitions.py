"""Asking an organisation for something."""

from dataclasses import replace

from influence.cycles.seam import Record, Row
from influence.dice import odds
from influence.dice.pools import Pool
from influence.errors import Refusal
from influence.rulesets.backing.rules import catalogue, loans
from influence.rulesets.backing.rules.state import RULESET, TOP, Backing, Request, Ruling, Standing
from influence.text import names, words
from influence.text.arguments import UsageError, number_between

_MOST_WAITING = 10


class RarityCall(Record):
    identity = ("organisation", "what")
    organisation: str
    what: str


@RULESET.verb("requisition", "request")
def requisition(turn: Backing, typed: str) -> None:
    """+influence/add requisition [<organisation>/]<background>[:<of what>] <dots>: <purpose>

    Asks an organisation that backs you for something, and rolls at once. If no one has yet said
    how rare it is there, a storyteller is asked first. Every request, granted or not, can add to
    your history, which makes the next one harder.

    Example: +influence/add requisition Guild/Resources 2: Wagons for the road north.
    """
    asked, _, dots = typed.rpartition(" ")
    where, _, what = asked.rpartition("/")
    if not what:
        raise UsageError("Say what you want, and how many dots of it.")
    standing = catalogue.standing(turn, turn.actor, where.strip())
    request = Request(
        character=turn.actor,
        organisation=standing.organisation,
        what=catalogue.thing(turn, what),
        dots=number_between(dots, "the dots", 1, TOP),
        purpose=turn.text,
    )
    if rarity := catalogue.rarity(turn, request.organisation, request.what):
        _check(turn, standing, request, rarity)
        _attempt(turn, standing, request, rarity)
    else:
        _check(turn, standing, request, None)
        _refer(turn, request)


@RULESET.verb("cancel")
def cancel(turn: Backing, typed: str) -> None:
    """+influence/add cancel [<request>]

    Takes back a request that still waits for a storyteller, or all of them.

    Example: +influence/add cancel
    """
    waiting = turn.all(Request, turn.actor)
    if not waiting:
        raise Refusal("You have no request waiting. One that has been rolled cannot be undone.")
    if typed:
        by_name = {str(r): r for r in waiting}
        by_thing = {f"{r.what} in {r.organisation}": r for r in waiting}
        fix = "+influence lists them."
        waiting = [names.pick(typed, by_name | by_thing, "You have no request for", fix)]
    for request in waiting:
        turn.drop(request)
        _ask_for_those_waiting(turn, request.organisation, request.what)
    turn.say(f"Taken back: {words.listed(map(str, waiting))}.")


@RULESET.on(RarityCall)
def called(turn: Backing, call: RarityCall) -> None:
    file_rarity(turn, call.organisation, call.what, turn.text)


@RULESET.every("week")
def decay(turn: Backing) -> None:
    for standing in turn.all(Standing):
        turn.put(replace(standing, history=max(0, standing.history - standing.backing), refused=()))


def file_rarity(turn: Backing, where: str, what: str, rarity: str) -> None:
    """Remembers it, and rolls whatever was waiting on it."""
    turn.put(Ruling(organisation=where, what=what, rarity=rarity))
    turn.cancel(RarityCall(organisation=where, what=what))
    turn.say(f"{where}/{what} is {rarity} from now on.")
    for request in waiting_on(turn, where, what):
        turn.drop(request)
        standing = turn.get(Standing, request.character, where)
        try:
            _check(turn, standing, request, rarity)
        except Refusal as refusal:
            turn.tell(
                request.character, f"Not asked: {request}", Row("Why", refusal.message, "warn")
            )
        else:
            assert standing is not None
            _attempt(turn, standing, request, rarity)


def waiting_on(turn: Backing, where: str, what: str) -> list[Request]:
    wanted = where, names.fold(what)
    return [r for r in turn.all(Request) if (r.organisation, names.fold(r.what)) == wanted]


def _check(turn: Backing, standing: Standing | None, request: Request, rarity: str | None) -> None:
    """A request that is not allowed is no attempt: it rolls nothing, and adds no history."""
    where = request.organisation
    if not turn.in_play(request.character):
        raise Refusal("You were out of play when it came up. Ask again.")
    if request.background not in catalogue.backgrounds(turn):
        raise Refusal(f"{request.background} can no longer be requisitioned in this game.")
    if standing is None or not standing.backing:
        raise Refusal(f"You no longer have Backing in {where}.")
    if request.background in standing.refused:
        raise Refusal(
            f"{where} has refused you {request.background} this week. Ask again next week."
        )
    tables = turn.rules.rarities
    most = max(
        each.most[standing.backing - 1]
        for each in ([tables[rarity]] if rarity else tables.values())
    )
    if request.dots > most:
        how = f"{request.what} is {rarity} in {where}, so " if rarity else ""
        fix = f"Ask for {most} or fewer." if most else "It takes more Backing."
        raise Refusal(
            words.sentence(
                f"{how}with Backing {standing.backing} you cannot ask for {request.dots}. {fix}"
            )
        )


def _refer(turn: Backing, request: Request) -> None:
    turn.put(request)
    if len(turn.all(Request, turn.actor)) > _MOST_WAITING:
        raise Refusal(f"You have {_MOST_WAITING} requests waiting already. Wait, or use cancel.")
    _ask_for_those_waiting(turn, request.organisation, request.what)
    turn.say(
        f"{request} waits for a storyteller to say how rare that is. Then it is rolled at once."
    )


def _ask_for_those_waiting(turn: Backing, where: str, what: str) -> None:
    call, waiting = RarityCall(organisation=where, what=what), waiting_on(turn, where, what)
    if not waiting:
        turn.cancel(call)
        return
    wishes = (
        f"{turn.name(r.character)} wants {r.dots}: {r.purpose or 'no reason given'}"
        for r in waiting
    )
    question = "\n".join([f"How rare is {what} in {where}?", *wishes])
    turn.ask_staff(
        call, question, list(turn.rules.rarities), concerns=[r.character for r in waiting]
    )


def _attempt(turn: Backing, standing: Standing, request: Request, rarity: str) -> None:
    table, dots, who = turn.rules.rarities[rarity], request.dots, request.character
    difficulty = dots * table.multiplier + standing.history
    needed = difficulty - standing.backing
    working = f"{dots} x {table.multiplier} for {rarity} + {standing.history} history"
    rows = [Row("Difficulty", f"{difficulty} ({working})")]
    pool, makeup = _pool(turn, standing)
    chance = odds.between(odds.score_chances(pool), needed if needed > 0 else -1)
    turn.odds(
        f"{makeup} + {standing.backing} successes, to reach {difficulty}",
        [("Granted", chance), ("Refused", 1 - chance)],
    )

    if needed <= 0:
        granted = True
        rows.append(Row("Roll", f"None: Backing {standing.backing} is enough by itself."))
    else:
        faces = turn.dice(who, f"Requisition {request}")(pool.dice)
        score = max(0, pool.score(faces))  # Backing gives a success, so nothing is a botch
        granted = score >= needed
        total = f"{score} + {standing.backing} Backing = {score + standing.backing}"
        rows += [Row("Pool", makeup), Row("Roll", f"{' '.join(map(str, sorted(faces)))}: {total}")]

    history = standing.history + (table.granted if granted else table.refused)[dots - 1]
    refused = standing.refused if granted else (*standing.refused, request.background)
    turn.put(replace(standing, history=history, refused=refused, next_pool=(), next_dice=0))
    if granted:
        rows += [Row("Result", "Granted.", "good"), *loans.grant(turn, request)]
    else:
        rows.append(
            Row(
                "Result",
                f"Refused. You cannot ask them for {request.background} again this week.",
                "bad",
            )
        )
    rows.append(Row("History", f"{history} with {request.organisation} (was {standing.history})"))
    turn.tell(who, f"Requisition: {request}", *rows, prose=request.purpose)


def _pool(turn: Backing, standing: Standing) -> tuple[Pool, str]:
    charter = turn.rules.organisations.get(standing.organisation)
    traits = standing.next_pool or (charter and charter.pool) or turn.rules.pool
    parts = [(turn.trait(standing.character, trait), trait) for trait in traits]
    parts += [(standing.next_dice, "storyteller")] * bool(standing.next_dice)
    dice = max(0, sum(number for number, _ in parts))
    makeup = " + ".join(f"{number} {why}" for number, why in parts).replace("+ -", "- ")
    return Pool(
        dice, turn.rules.target, tens_doubled=True, ones_cancel=False
    ), f"{words.dice(dice)} ({makeup})"
