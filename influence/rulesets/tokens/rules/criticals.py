"""The choice that a critical roll in a contest brings."""

from dataclasses import replace
from datetime import timedelta

from influence.cycles.seam import Person, Row
from influence.rulesets.tokens.rules import pools, ranks
from influence.rulesets.tokens.rules.numbers import Mode
from influence.rulesets.tokens.rules.state import RULESET, OfPool, Tokens

_UNDECIDED = "left to a storyteller"

# By (mode, success). The first of each pair is what silence means, if that can be undone.
_CHOICES = {
    ("overt", True): {"refund": "get back what you spent", "strip": "cost your foe a rank"},
    ("covert", True): {"steal": "steal a token from your foe", "strip": "cost your foe a rank"},
    ("overt", False): {"burn": "burn all that the pool has left", "rank": "lose a rank for good"},
    ("covert", False): {"unmask": "be named to your foe", "rank": "lose a rank for good"},
}


class Spent(OfPool):
    tokens: int


class Critical(OfPool):
    identity = ("character", "serial")
    serial: int
    success: bool
    title: str
    foe: OfPool
    foe_title: str
    spent: tuple[Spent, ...] = ()
    strip_asked: bool = False

    @property
    def choices(self) -> dict[str, str]:
        key: tuple[Mode, bool] = (self.mode, self.success)
        return _CHOICES[key]

    @property
    def people(self) -> tuple[Person, Person]:
        return self.character, self.foe.character


def offer(turn: Tokens, event: Critical) -> None:
    if turn.is_npc(event.character) or not turn.in_play(event.character):
        _leave_to_staff(turn, event)
        return
    first = next(iter(event.choices))
    # A name cannot be unlearned, so silence never gives one away.
    default = timedelta(hours=turn.rules.choice_hours), _UNDECIDED if first == "unmask" else first
    turn.ask(event.character, event, _question(event), list(event.choices), default=default)


@RULESET.on(Critical)
def apply(turn: Tokens, event: Critical) -> None:
    choice = next(iter(event.choices)) if turn.text == "spare" else turn.text
    if choice == _UNDECIDED:
        _leave_to_staff(turn, event)
    elif choice == "strip":
        _strip(turn, event)
    elif choice == "rank":
        ranks.change(turn, event, -1)
    elif choice == "unmask":
        behind = Row("Behind it", f"{turn.name(event.character)}, with {event.sphere} Influence")
        turn.tell(event.foe.character, f"Unmasked: your foe in {event.foe_title}", behind)
        turn.tell(event.character, f"Your foe knows that you were behind {event.title}")
    elif choice == "burn":
        burned = pools.burn(turn, event, pools.of(turn, event).rank)
        turn.tell(event.character, f"You burn {pools.tokens(burned)}", pools.left(turn, event))
    elif choice == "refund":
        back = sum(pools.restore(turn, each, each.tokens) for each in event.spent)
        turn.tell(event.character, f"You get back {pools.tokens(back)}", pools.left(turn, event))
    else:
        _steal(turn, event)


def _question(event: Critical) -> str:
    either = ", or ".join(f"{what} ({word})" for word, what in event.choices.items())
    return f"A critical {'success' if event.success else 'failure'} in {event.title}: {either}?"


def _leave_to_staff(turn: Tokens, event: Critical) -> None:
    question = f"Choose for {turn.name(event.character)}. {_question(event)}"
    turn.ask_staff(event, question, list(event.choices), concerns=event.people)


def _steal(turn: Tokens, event: Critical) -> None:
    # A foe with none available owes the token, so the thief learns nothing of what they have left.
    robbed = pools.of(turn, event.foe)
    turn.put(replace(robbed, burned=robbed.burned + 1))
    pools.add_stolen(turn, event, 1)
    turn.tell(event.character, "You steal a token", pools.left(turn, event))
    rows = [pools.left(turn, robbed)]
    if pools.tally(turn, robbed).owed:
        rows.append(Row("Owed", "You had none available, so you lose the next that comes back."))
    turn.tell(robbed.character, f"A token is stolen from you, after {event.foe_title}", *rows)


def _strip(turn: Tokens, event: Critical) -> None:
    foe = event.foe
    # An unseen foe always waits for the desk, or the wait would show whether it is an NPC.
    if event.strip_asked or (foe.mode == "overt" and turn.is_npc(foe.character)):
        ranks.change(turn, foe, -1)
        turn.tell(event.character, f"Your foe in {event.title} loses a rank")
        return
    question = (
        f"{turn.name(event.character)}'s critical success would cost {turn.name(foe.character)} "
        f"a rank of {foe.pool} for good. If you spare them, the other choice applies."
    )
    asked = replace(event, strip_asked=True)
    turn.ask_staff(asked, question, ("strip", "spare"), concerns=event.people)
    turn.tell(event.character, "A storyteller will confirm your foe's loss of a rank")
