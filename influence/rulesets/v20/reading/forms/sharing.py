"""Gives each action the Influence that a form shares out in words, wherever those words are."""

import re
from collections.abc import Iterator, Mapping, Sequence

from influence.rulesets.v20.reading.forms import actions, shares, sums
from influence.rulesets.v20.reading.forms.actions import Action
from influence.rulesets.v20.reading.forms.dicewords import HALF, THE_REST, Token
from influence.rulesets.v20.reading.forms.roster import Roster
from influence.rulesets.v20.reading.forms.shares import Share
from influence.rulesets.v20.reading.prose import words
from influence.rulesets.v20.rules import budget, pools
from influence.rulesets.v20.rules.actions import TABLE
from influence.text.names import plain_punctuation

_A_SLIP = 2  # dice
_ONLY_A_POOL = re.compile(r"\W*(?:[6-9]|[0-9]{2})(?: dice)?\W*")  # too many to be Influence
_THERE = re.compile(r"\b(?:there|(?:on|to|behind) that)\W*$", re.IGNORECASE)
_HE_GETS = re.compile(r"\b(?:s?he|they|give (?:him|her|them))\b", re.IGNORECASE)


def give_out(read: Mapping[int, Action], remarks: Sequence[str], roster: Roster) -> list[str]:
    """Returns the clauses that spend Influence on no action that we can tell."""
    rating, given, unplaced = roster.me.trait("Influence"), dict[int, Share](), []
    found = [
        (share, within, text)
        for within, text in _texts(read, remarks)
        for share in shares.in_text(text, roster)
    ]
    for share, within, text in sorted(found, key=lambda each: each[0].is_for_all):
        if share.is_for_all:
            # Said after two or more actions, "each" does not reach those that follow.
            so_far = list(read)[: list(read).index(within) + 1] if within is not None else []
            sharers = [n for n, action in read.items() if action.said.get("prose") == text]
            meant = sharers if len(sharers) > 1 else so_far if len(so_far) > 1 else read
            takers = [n for n in meant if n not in given and _may_spend(read[n], roster)]
        else:
            takers = _takers(share, within, text, read, roster)
        if not takers and (share.is_explicit or share.receivers) and share.dice:
            unplaced.append(share)
        dice = rating // 2 if share.dice == HALF else share.dice
        dice //= len(takers) if share.is_split and takers and dice > 0 else 1
        for number in takers:
            if share.corrects or not (number in given and given[number].corrects):
                given[number] = share._replace(dice=dice)

    last = []
    for number, action in read.items():
        line = action.said.get("influence", "")
        in_its_line = shares.in_text(f"{line.rstrip('.')} Influence", roster) if line else iter(())
        wanted = given.get(number) or next(in_its_line, None)
        if given and not (wanted or line or "dice" in action.said):
            dice = shares.echo(action.said.get("prose", ""), roster)
            fits = sum(max(0, each.dice) for each in given.values()) + max(1, dice) <= rating
            wanted = Share(dice, (), "") if dice and fits else None
        if line and (sums.read_sum(line).terms or not line.strip(" -")):
            wanted = wanted if wanted and wanted.corrects else None
        if wanted and (wanted.corrects or _lacks(action, wanted, roster)):
            if wanted.dice == THE_REST:
                last.append(action)
            else:
                actions.give_influence(action, wanted.dice, roster)
    left = rating - sum(_spent(action) for action in read.values() if action not in last)
    for action in last:
        actions.give_influence(action, max(0, left) // len(last), roster)

    spent = sum(map(_spent, read.values()))
    if spent >= rating or not all(action.order for action in read.values()):
        return []
    lost = [each.clause for each in unplaced if each.receivers or spent < max(1, each.dice)]
    for _, text in _texts(read, remarks):
        lost += shares.unread(text, roster, at_all=not spent)
    return [each.strip(" ()[]") for each in lost]


def forgive_miscounts(read: Sequence[Action], roster: Roster) -> None:
    """Takes back Influence that only a bare total implies, where a slip in adding is likelier.

    It is likelier if the dice cannot be spent, or if the writer spells out Influence elsewhere and
    has got another total wrong. The reply then gives the true pool.
    """
    implied = [each for each in read if _is_implied(each, roster)]
    stated = sum(_spent(each) for each in read if each not in implied)
    is_over = stated + sum(map(_spent, implied)) > roster.me.trait("Influence")
    is_doubtful = stated and (is_over or any(_is_miscounted(each, roster) for each in read))
    for action in implied:
        if is_doubtful or (not _may_spend(action, roster) and _spent(action) <= _A_SLIP):
            actions.give_influence(action, 0, roster)


def _is_implied(action: Action, roster: Roster) -> bool:
    if not _spent(action) or "influence" in action.said:
        return False
    prose = action.said.get("prose", "")
    total = action.said.get("dice") or sums.in_prose(prose)
    is_bare = len(sums.read_sum(total).terms) == 1 and "inf" not in total.lower()
    return is_bare and action.expected is not None and not any(shares.in_text(prose, roster))


def _is_miscounted(action: Action, roster: Roster) -> bool:
    if action.order is None or action.expected is None:
        return False
    order = (
        action.order.choices[0].applied_to(action.order) if action.order.choices else action.order
    )
    is_fixed = roster.world.assets[order.asset].kind != "retainer"
    return is_fixed and pools.order_hand(roster.world, order).dice != action.expected


def _texts(read: Mapping[int, Action], remarks: Sequence[str]) -> Iterator[tuple[int | None, str]]:
    """Yields the words of each action with its number, and then the remarks."""
    for number, action in read.items():
        yield from (
            (number, action.said[k]) for k in ("asset", "type", "prose") if k in action.said
        )
        if (pool := action.said.get("dice")) and not _ONLY_A_POOL.fullmatch(pool):
            yield number, f"dice: {pool}"
    yield None, "\n".join(remarks)


def _takers(
    share: Share, within: int | None, text: str, read: Mapping[int, Action], roster: Roster
) -> list[int]:
    numbers = list(read)
    here = [within] if within is not None else numbers if len(numbers) == 1 else []

    def of_asset(name: str) -> list[int]:
        return [n for n, action in read.items() if name in _actors(action, roster)][:1]

    def taking(token: Token) -> list[int]:
        if token.kind == "asset":
            return (
                here if within in read and within in of_asset(token.text) else of_asset(token.text)
            )
        if token.kind == "number":
            return [token.value] if token.value in read else []
        if token.kind == "place":
            if share.row not in (0, len(numbers)):
                return []
            return numbers[token.value :][:1]
        earlier = [each.name for each in roster.find(text) if each.start < token.start]
        return here or (of_asset(earlier[-1]) if earlier else [])

    if within in numbers[1:] and _points_back(share, text, roster):
        return [numbers[numbers.index(within) - 1]]
    if not share.receivers and not here and _HE_GETS.search(share.clause):
        at = plain_punctuation(text).find(share.clause)
        return taking(Token("pronoun", at, at))
    if not share.receivers:
        return here
    if share.receivers[0].kind == "word":
        return _best_described(share, here, read, roster)
    return [number for token in share.receivers for number in taking(token)]


def _points_back(share: Share, text: str, roster: Roster) -> bool:
    """In "Put 2 there, and 1 on Owl, who tails Bo", the first dice are for the order before."""
    if not (_THERE.search(share.clause) and (named := roster.find(text))):
        return False
    return share.clause in plain_punctuation(text[: named[0].start])


def _best_described(
    share: Share, here: list[int], read: Mapping[int, Action], roster: Roster
) -> list[int]:
    """The action that "the permits" or "the tail" is: by its own words, or by words like them."""
    stems = {words.stem(token.text) for token in share.receivers}
    kinds = {kind for token in share.receivers for kind in words.groups(token.text)} & words.DEEDS

    def likeness(number: int) -> tuple[int, int, bool]:
        action = read[number]
        said = [plain_punctuation(action.said.get("prose", "")).replace(share.clause, "")]
        for choice in action.meaning.choices[:1]:
            spec = TABLE[choice.action]
            said += [spec.title, *spec.names, *(a.label for a in (choice.target, choice.at) if a)]
        keys = {word.key for word in words.split(" ".join(said))}
        alike = kinds.intersection(kind for key in keys for kind in words.groups(key))
        return len(stems.intersection(map(words.stem, keys))), len(alike), number in here

    best, *rest = sorted(((likeness(number), number) for number in read), reverse=True)
    return [best[1]] if any(best[0]) and not (rest and rest[0][0] == best[0]) else here


def _actors(action: Action, roster: Roster) -> set[str]:
    if asset := roster.world.assets.get(action.asset):
        return {asset.name}
    return {named.name for named in roster.find(action.said.get("asset", ""), lenient=True)}


def _may_spend(action: Action, roster: Roster) -> bool:
    asset = roster.world.assets.get(action.asset)
    return asset is None or budget.can_take_dice(roster.me, asset)


def _spent(action: Action) -> int:
    return action.order.influence if action.order else 0


def _lacks(action: Action, share: Share, roster: Roster) -> bool:
    """Whether the action's total leaves the share out. An exact claim outranks loose words."""
    total = action.said.get("dice") or sums.in_prose(action.said.get("prose", ""))
    if not total or action.order is None:
        return not total
    if _spent(action):
        return share.is_explicit and 0 < share.dice != _spent(action) and "inf" not in total.lower()
    if action.expected != share.dice:
        return share.is_explicit or bool(share.receivers) or share.clause in total
    # "Two dice" is too few for a pool, but three may be a retainer's.
    return (
        share.is_explicit or roster.world.assets[action.asset].kind != "retainer" or share.dice < 3
    )
