"""Reads what a form shares among assets: one job for two, or "three dice to Owl, one to Jace"."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from influence.rulesets.v20.reading.forms import actions, sums
from influence.rulesets.v20.reading.forms.actions import Action
from influence.rulesets.v20.reading.forms.roster import Roster
from influence.text.names import plain_punctuation

_THE_REST, _HALF = -1, -2
_SENTENCE = re.compile(r"[^.!?\n]+")
_CLAUSE = re.compile(r"[,;:]|\band\b|\bbut\b")
_OF_DICE = re.compile(r"\b(?:dice|die|inf|infl|influence)\b")
_WHAT_IS_LEFT = re.compile(
    r"\bthe (?:(?:other|remaining|last) (?:[1-5]|half)|rest)\W*$|\b(?:with|w/) ?[1-5]\W*$"
)
_IN_ORDER = re.compile(r"\binf\w*\D{1,20}([0-5](?: ?[/-] ?[0-5])+)\W*$")
_ALL_OF_IT = re.compile(r"\b(?:all|rest|remain\w+|left|leftover|max|everything)\b", re.IGNORECASE)
_NOT_SPENT = re.compile(
    r"\b(?:not|no|without|sav\w+|hold\w*|[1-5] (?:\w+ )?left over|scenes?|broker\w*|exp\w*|aoe"
    r"|armory|base|areas?|i have(?! left)|next)\b|n't|[0-9] ?/ ?[0-9]"
)
_DICE = re.compile(
    r"(?<![0-9])([1-5]) (?:more |extra |bonus )?(?:of my )?(?:dice|die)\b"
    r"|\b(?:add|(?:the|my) (?:other|remaining|last)) ([1-5])\b(?! (?:days|nights|weeks))"
    r"|\b([1-5]) of mine\b|\b(?:with|w/) ?([1-5])\W*$"
)
_HALF_OF = re.compile(r"\bhalf (?:of )?(?:my|her|his) (?:dice|inf)|\bthe other half\b")
_ALL_LEFT = re.compile(
    r"\b(?:all (?:of )?(?:my|her|his)|the (?:last|remaining|other)|(?:the )?rest of my) "
    r"(?:remaining )?(?:dice|die|inf|infl|influence)\b|\bthe rest(?= to| on| for| go|\W*$)"
    r"|\b(?:what(?:ever)?|any|all)\b(?:'s| \w+){0,4} (?:left|remains)\b(?! (?:of the|at|in|behind))"
    r"|\b(?:last|remaining|my other|leftover|max|full) (?:dice|die|inf|infl|influence)\b"
)
_BARE = re.compile(
    r"\b([1-5]) (?=(?:(?:go(?:es)?|more) )?(?:to|on|for|behind) )|[a-z] ([1-5])(?: instead)?\W*$"
    r"|^\W*([1-5]) [a-z]+(?: [a-z]+)?\W*$"
)
_TO = re.compile(r"\b(?:to|on|onto|for|behind|into|[1-5]) (?:the |my )?$")
_GETS = re.compile(
    r"(?: to| up to)? (?:[1-5]\W*$|(?:gets?|takes?|(?:can|may|should) (?:have|get)) )"
)
_GIVE = re.compile(r"\b(?:giv|lend)\w* (?:the |my )?$")
_CORRECTS = re.compile(
    r"\b(?:actually|make (?:that|it)|scratch|correction|second thoughts?|bump)\b"
)
_MAKE_IT = re.compile(r"\bmake (?:that|it) ([1-5])\W*$")
_EVENLY = re.compile(r"\b(?:evenly|equally|(?:split|divided?|shared?)\b.* between)\b")
_OF_INFLUENCE = re.compile(
    r"\b(?:[1-5]|my|some|any|all|the|remaining|spare|extra) (?:\w+ ){0,2}?inf(?:l|luence)?\b"
    r"|\binf(?:l|luence)? (?:dice|die|points?|dots?)\b|\bmy (?:\w+ )?dice\b|\b(?:1|last|my) die\b"
)
_KEPT_BACK = re.compile(r"\b(?:unspent|unused|keep\w*|reserve|back|none|0|form|request|subm\w+)\b")
_BOTH = re.compile(r"\b(?:both|each|together)\b", re.IGNORECASE)
_EACH = re.compile(r"\b(?:each|apiece)\b(?! (?:night|day|week))")


class _Share(NamedTuple):
    dice: int
    action: int  # its place among the form's actions
    corrects: bool = False


def give_out(read: Sequence[Action], remarks: Sequence[str], roster: Roster) -> None:
    """Gives the Influence that the form shares out in words to the actions that lack it."""
    actors = [
        {named.name for named in roster.find(action.said.get("asset", ""), lenient=True)}
        for action in read
    ]
    texts = list(_texts(read, remarks))
    has_a_line = any("influence" in action.said for action in read)
    if not (has_a_line or any(_OF_DICE.search(text) for _, text in texts)):
        return
    says_influence = any(_OF_INFLUENCE.search(text) for _, text in texts)
    found = (share for within, text in texts for share in _shares(text, within, actors, roster))
    shares = {share.action: share for share in sorted(found, key=lambda each: each.corrects)}
    influence = roster.me.stats.get("Influence", 0)
    last = []
    for place, action in enumerate(read):
        share = shares.get(place)
        if _ALL_OF_IT.search(action.said.get("influence", "")) and not _spent(action):
            last.append(action)
        elif share is None:
            gave_away = shares and sums.spent_in_prose(action.said.get("prose", ""))
            if gave_away and not _total(action) and "influence" not in action.said:
                actions.give_influence(action, 0, roster)
        elif share.corrects or _lacks(action, share, roster, says_influence=says_influence):
            if share.dice == _THE_REST:
                last.append(action)
            else:
                dice = influence // 2 if share.dice == _HALF else share.dice
                actions.give_influence(action, dice, roster)
    left = max(0, influence - sum(_spent(action) for action in read if action not in last))
    for action in last:
        actions.give_influence(action, left // len(last), roster)


def unplaced(read: Sequence[Action], remarks: Sequence[str], roster: Roster) -> Iterator[str]:
    """Yields each clause that seems to spend Influence which no action has."""
    spent = sum(map(_spent, read))
    if spent >= roster.me.stats.get("Influence", 0) or not all(each.order for each in read):
        return
    on = {roster.world.assets[each.asset].name: _spent(each) for each in read}
    for within, text in _texts(read, remarks):
        for clause in (c for sentence in _SENTENCE.findall(text) for c in _CLAUSE.split(sentence)):
            is_kept = _NOT_SPENT.search(clause) or _KEPT_BACK.search(clause)
            if is_kept or not _OF_INFLUENCE.search(clause):
                continue
            if receivers := list(_receivers(clause, roster)):
                placed = sum(on.get(name, 0) for name in receivers)
            else:
                placed = spent if within is None else _spent(read[within])
            if placed < max(1, _amount(clause) or 0):
                yield clause.strip(" ()[]")


def _texts(read: Sequence[Action], remarks: Sequence[str]) -> Iterator[tuple[int | None, str]]:
    """Yields the words of each action with its place, and then the remarks."""
    words = [f"{each.said.get('prose', '')}\n{each.said.get('dice', '')}" for each in read]
    for place, text in enumerate([*words, *remarks]):
        yield place if place < len(read) else None, _in_digits(text)


def _in_digits(text: str) -> str:
    text = re.sub(r"\ba (?:couple|pair)(?: of)?\b", "2", sums.in_digits(plain_punctuation(text)))
    return re.sub(r"\b(?:an extra|a single|a) (?=die\b)", "1 ", text)


def _spent(action: Action) -> int:
    return action.order.influence if action.order else 0


def _total(action: Action) -> str:
    return action.said.get("dice") or sums.in_prose(action.said.get("prose", ""))


def _lacks(action: Action, share: _Share, roster: Roster, *, says_influence: bool) -> bool:
    """Whether the action's own lines leave the share out. An exact claim outranks loose words."""
    total = _in_digits(_total(action))
    if "influence" in action.said:
        return False
    if not total or _ALL_LEFT.search(total):
        return True
    if _spent(action) or action.order is None:
        return False
    if action.expected != share.dice:
        return says_influence and not _NOT_SPENT.search(total)
    # "Two dice" is too few for a pool, unless it is a retainer's.
    is_a_pool = roster.world.assets[action.asset].kind == "retainer" and share.dice > 2
    return not is_a_pool and (says_influence or share.dice == 1)


def one_asset_each(
    written: Mapping[int, dict[str, str]], roster: Roster
) -> dict[int, dict[str, str]]:
    """Makes two actions of "Owl and Juno both tail Bo"."""
    apart = dict(written)
    for number, said in written.items():
        names = [named.name for named in roster.find(said.get("asset", ""), lenient=True)]
        if len(set(names)) == 2 and _BOTH.search(said.get("prose", "")):
            apart[number] = {**said, "asset": names[0]}
            apart[max(apart) + 1] = {**said, "asset": names[-1]}
    return apart


def _shares(
    text: str, within: int | None, actors: Sequence[set[str]], roster: Roster
) -> Iterator[_Share]:
    """`within` is the action whose words these are, which gets any dice given to no one else."""

    def actions_of(names: Iterable[str]) -> list[int]:
        wanted = set(names)
        return [place for place, own in enumerate(actors) if own & wanted]

    everyone, influence = list(range(len(actors))), roster.me.stats.get("Influence", 0)
    for sentence in _SENTENCE.findall(text):
        corrects = bool(_CORRECTS.search(sentence))
        of_dice = _OF_DICE.search(sentence) or _WHAT_IS_LEFT.search(sentence)
        if not (of_dice or corrects or _BARE.search(sentence) or "mine" in sentence):
            continue
        in_order = _IN_ORDER.search(sentence)
        parts = [int(part) for part in re.findall("[0-5]", in_order[1])] if in_order else []
        # "2/1/1" has a number for each action, and "2/4" is only a tally.
        if len(parts) == len(actors) > 1 and parts[-1] < influence >= sum(parts):
            yield from map(_Share, parts, everyone)
            continue
        in_sentence = actions_of(each.name for each in roster.find(sentence))
        if _OF_INFLUENCE.search(sentence) and _EVENLY.search(sentence):
            dice = sums.spent_in_prose(sentence) if not _EACH.search(sentence) else None
            takers = in_sentence or everyone
            yield from (_Share(dice // len(takers) if dice else _THE_REST, n) for n in takers)
            continue
        for clause in _CLAUSE.split(sentence):
            if _NOT_SPENT.search(clause):
                continue
            names = list(_receivers(clause, roster))
            bare = (_BARE if names else _MAKE_IT).search(clause)
            stated = _amount(clause) if of_dice or "mine" in clause else None
            if not (dice := stated or (int(bare[bare.lastindex or 0]) if bare else 0)):
                continue
            if names:
                takers = actions_of(names)[: len(names)]
            elif _EACH.search(clause):
                takers = in_sentence or everyone
            elif within is not None:
                takers = [within]
            else:
                takers = next((each for each in (in_sentence, everyone) if len(each) == 1), [])
            yield from (_Share(dice, each, corrects) for each in takers)


def _amount(clause: str) -> int | None:
    if spent := sums.spent_in_prose(clause):
        return spent
    if dice := _DICE.search(clause):
        return int(dice[dice.lastindex or 0])
    if _HALF_OF.search(clause):
        return _HALF
    if rest := _ALL_LEFT.search(clause):
        return 1 if rest[0].endswith("die") else _THE_REST
    return None


def _receivers(clause: str, roster: Roster) -> Iterator[str]:
    """Yields the assets that the dice go to, and not one that is only guarded or spoken of."""
    for named in roster.find(clause):
        before = clause[: named.start]
        follows_the_dice = re.search(r"[0-9]|rest|dice|die|inf", before) and _TO.search(before)
        if follows_the_dice or _GIVE.search(before) or _GETS.match(clause, named.end):
            yield named.name
