"""Reading the words of an order, or of a storyteller's answer."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Final, NamedTuple

from influence.cycles.seam import Person
from influence.errors import Refusal
from influence.rulesets.periphery.rules import holdings
from influence.rulesets.periphery.rules.state import Action, Event, Periphery, Scope
from influence.text import names
from influence.text.arguments import UsageError, as_number, number, number_between
from influence.text.marks import for_typists, mention
from influence.text.words import listed

MOST = 100
_VALUES = {"pool": "<trait>+<trait>", "defence": "<ability>"}
_NATURES: Final = ("ordinary", "default", "unstoppable")
EVENT_WORDS = ("public", "secret", *_NATURES)
EVENT_KEYS = ("goal", "progress", "weeks")
_YES_AND_NO = {"yes": "approve", "no": "deny"}


class Stake(NamedTuple):
    subject: str
    sphere: str
    points: int


def stake(turn: Periphery, typed: str, *, subject: str = "") -> Stake:
    """`[<subject>] <sphere> <points>`. Someone with one sphere may leave it out."""
    words = [word for word in typed.split() if word.lower() not in ("point", "points", "dots")]
    numbers = [at for at, word in enumerate(words) if as_number(word) is not None]
    if not numbers:
        raise UsageError("Say how many points to use.")
    points = number_between(words.pop(numbers[-1]), "the points", 1, MOST)
    held = {name: name for name in holdings.standing(turn, turn.actor).held}
    if not held:
        raise Refusal(
            f"You hold no points of influence. {mention('+influence')} says how to get some."
        )
    if subject and not words:
        raise UsageError(f"Say {subject}, a sphere, and how many points.")
    for cut in range(1, len(words)) if subject else [0]:
        if sphere := names.find(" ".join(words[cut:]), held):
            return Stake(_without_preposition(words[:cut]), sphere, points)
    last = words[-1] if len(words) > bool(subject) else ""
    names_another = names.fold(last) in map(names.fold, holdings.known_spheres(turn, turn.actor))
    if len(held) == 1 and not names_another and (subject or not words):
        return Stake(" ".join(words), next(iter(held)), points)
    lack = f"You hold no sphere {names.quoted(last)}" if last else "Say which sphere to use"
    raise UsageError(f"{lack}. You hold {listed(held)}.")


def settings(typed: str, keys: Iterable[str]) -> tuple[str, dict[str, str]]:
    """Takes out each `key:value`, and returns the rest with them."""
    pattern = re.compile(rf"(?i)(?<!\S)({'|'.join(keys)}):(\S+)")
    found = {key.lower(): value for key, value in pattern.findall(typed)}
    return " ".join(pattern.sub("", typed).split()), found


def answer(text: str, words: Collection[str], keys: Collection[str]) -> "Answer":
    """`<word> ... [<key>:<value> ...][: <note>]`."""
    head, *note = re.split(r":(?:\s+|$)", text, maxsplit=1)
    rest, found = settings(head.replace(",", " "), keys) if keys else (head, {})
    fix = how_to_answer(words, keys)
    known = {word: word for word in words}
    known |= {said: meant for said, meant in _YES_AND_NO.items() if meant in words}
    chosen = {names.pick(word, known, "That question has no answer", fix) for word in rest.split()}
    if not chosen and not found:
        raise Refusal(fix)
    return Answer(chosen, found, "".join(note).strip())


def how_to_answer(words: Collection[str], keys: Collection[str]) -> str:
    extras = (f"{key}:{_VALUES.get(key, '<n>')}" for key in keys)
    note = '": <a note>"'
    return for_typists(f"Answer {listed(words, 'or')}. You may add {listed([*extras, note])}.")


class Answer(NamedTuple):
    words: set[str]
    settings: dict[str, str]
    note: str

    def one_of(self, *options: str) -> str:
        chosen = [option for option in options if option in self.words]
        if len(chosen) > 1:
            raise Refusal(f"It cannot be {listed(chosen)}. Choose one.")
        return "".join(chosen)


def new_event(turn: Periphery, title: str, mover: Person | None, given: Answer) -> Event:
    """It has no number until it is created."""
    scope: Scope = "secret" if given.one_of("public", "secret") == "secret" else "public"
    draft = Event(scope=scope, number=0, title=title, mover=mover, goal=turn.rules.events.goal)
    return shaped(draft, given)


def shaped(event: Event, given: Answer) -> Event:
    """An Event with a storyteller's settings."""
    for nature in _NATURES:
        if given.one_of(*_NATURES) == nature:
            event = replace(event, nature=nature)
    if goal := given.settings.get("goal"):
        event = replace(event, goal=number_between(goal, "the goal", 1, MOST))
    if "default" in given.words:
        event = replace(event, progress=event.goal)
    if progress := given.settings.get("progress"):
        event = replace(event, progress=number_between(progress, "the progress", 0, MOST))
    if weeks := given.settings.get("weeks"):
        event = replace(event, weeks_left=number_between(weeks, "the weeks", 0, MOST) or None)
    if event.nature != "ordinary" and event.weeks_left is None:
        raise Refusal("That kind of Event is judged at its deadline. Add one, as in weeks:4.")
    return event


def own_action(turn: Periphery, typed: str) -> Action:
    wanted, own = number(typed, "the action"), turn.all(Action, turn.actor)
    for action in own:
        if action.number == wanted:
            return action
    have = f"Yours are {listed(str(each.number) for each in own)}." if own else "You have none."
    raise Refusal(f"You have no action {wanted}. {have}")


def frame(turn: Periphery) -> str:
    if not turn.text:
        raise UsageError("Add a colon and your Frame: why people should follow your lead.")
    return turn.text


def _without_preposition(words: list[str]) -> str:
    return " ".join(words[:-1] if words[1:] and words[-1].lower() in ("with", "using") else words)
