"""What the model sees of a text. Training and play both use this, so retrain after any change."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from influence.rulesets.v20.reading.prose.words import (
    DEEDS,
    PEOPLE,
    PLACES,
    SENTENCE_ENDS,
    Name,
    Word,
    groups,
    stem,
)

Role = Literal["target", "place"]
ROLES: tuple[Role, ...] = ("target", "place")

_CLAUSE_ENDS = SENTENCE_ENDS | {",", "but", "so", "because", "since", "while", "after", "then"}
_LINKS = frozenset({"on", "in", "from", "with", "by", "under", "off", "at", "of", "near"})
_TURNS = frozenset({"correction", "instead", "denial", "avoid", "source", "past", ".", ","})
_MINE = frozenset({"my", "our", "me", "us", "mine", "myself", "home"})
NOUNS = frozenset({"person", "site", "title", "Capital"})
_LONGEST_PHRASE = 3
_WINDOW = 5


class Aim(NamedTuple):
    """Something that an action might be aimed at.

    That is a known name, a phrase such as "the mayor", the writer's own place, or nothing.
    """

    kind: Literal["name", "phrase", "home", "nothing"]
    roles: tuple[Role, ...]
    features: set[str]
    first: int = 0  # the positions of its words, at its first mention
    last: int = 0
    name: Name | None = None


class Text:
    """Masked words, with the clause and the sentence that each is in."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self.stems = [word.key if word.name else stem(word.key) for word in words]
        self.groups = [_groups(word) for word in words]
        self.clauses = _stretches(words, _CLAUSE_ENDS)
        self.sentences = _stretches(words, SENTENCE_ENDS)
        self._groups_in: dict[range, set[str]] = {}
        self.denied = [False] * len(words)
        for n in range(1, len(words)):
            if self.clauses[n].start < n and words[n].key != "and":
                self.denied[n] = self.denied[n - 1] or "denial" in self.groups[n - 1]

    def at(self, position: int) -> str:
        return self.stems[position] if 0 <= position < len(self.stems) else "."

    def groups_at(self, position: int) -> tuple[str, ...]:
        return self.groups[position] if 0 <= position < len(self.groups) else (".",)

    def groups_in(self, positions: range) -> set[str]:
        if positions not in self._groups_in:
            self._groups_in[positions] = set().union(*self.groups[positions.start : positions.stop])
        return self._groups_in[positions]


def _groups(word: Word) -> tuple[str, ...]:
    if word.name:
        return ("WHO",) if word.key in PEOPLE else ("WHERE",) if word.key in PLACES else (word.key,)
    if word.is_mark:
        return (word.key,)
    if word.key in ("me", "myself"):
        return ("ME", *groups(word.key))
    found = groups(word.key)
    if word.key.endswith("ed") and len(word.key) > 4:
        found += ("-ed",)
    if word.capital and not word.opens and word.is_content and "time" not in found:
        found += ("Capital",)
    return found


def _stretches(words: Sequence[Word], ends: frozenset[str]) -> list[range]:
    cuts = [0, *(n + 1 for n, word in enumerate(words[:-1]) if word.key in ends), len(words)]
    return [range(start, stop) for start, stop in pairwise(cuts) for _ in range(start, stop)]


def of_action(text: Text) -> set[str]:
    """The features that tell which action it is, and whether an attack means to kill."""
    masks = " ".join(sorted({word.key for word in text.words if word.name} - {"AGENT"}))
    found = {f"length {min(len(text.words) // 4, 5)}", f"m {masks}"}
    found.update(f"m {masks} {deed}" for deed in DEEDS & text.groups_in(range(len(text.words))))
    for n, word in enumerate(text.words):
        root, kinds = text.stems[n], text.groups[n]
        found.add(f"b {text.at(n - 1)} {root}")
        if word.is_mark:
            found.add(root)
            continue
        no = "not " * text.denied[n]
        found.update((f"w {word.key}", f"s {no}{root}", f"k {text.at(n - 2)} _ {root}"))
        found.update(f"g {no}{kind}" for kind in kinds)
        if word.is_content:
            padded = f"<{word.key}>"
            found.update(f"c {padded[i : i + 4]}" for i in range(len(padded) - 3))
        if n == text.clauses[n].start or text.at(n - 1) in ("AGENT", "to", "and"):
            found.update(f"verb {no}{kind}" for kind in (root, *kinds))
        nearby = text.groups_in(range(max(text.clauses[n].start, n - 3), n))
        after = (root,) if word.name else kinds
        found.update(f"p {no}{before} {kind}" for before in nearby for kind in after)
    return found


def aims(text: Text) -> list[Aim]:
    """Everything that could be the target or the place, each with its own features."""
    whole = text.groups_in(range(len(text.words)))
    overall = {*whole, *(word.key for word in text.words if word.name or word.key in _MINE)}
    mine = {f"home my {kind}" for n in own_nouns(text) for kind in (text.at(n), *text.groups[n])}
    sites = (n for n, kinds in enumerate(text.groups) if "site" in kinds)
    overall.update(f"site after {text.at(n - 1)}" for n in sites)  # as in "my sister's diner"
    return [
        Aim("nothing", ROLES, {"nothing", *(f"nothing {each}" for each in overall)}),
        Aim("home", ("place",), {"home", *mine, *(f"home {each}" for each in overall)}),
        *_myself(text),
        *_names(text),
        *_phrases(text),
    ]


def own_nouns(text: Text) -> Iterator[int]:
    """The positions of the nouns in "my old bar", but not in "my sister's bar"."""
    for n, word in enumerate(text.words):
        if word.key in ("my", "our") or (word.key == "'s" and text.at(n - 1) == "ME"):
            run = _content(text, n + 1)
            yield from run if text.at(run.stop) != "'s" else ()


def speaks_only_of_others(text: Text) -> bool:
    """Whether someone is mentioned, and the writer never is."""
    kinds = text.groups_in(range(len(text.words)))
    is_mine = "ME" in kinds or any(
        word.key in (*_MINE, "i") and "person" not in text.groups_at(n + 1)  # not "my dentist"
        for n, word in enumerate(text.words)
    )
    return not is_mine and not kinds.isdisjoint({"WHO", "person", "Capital", "them"})


def _content(text: Text, start: int) -> range:
    stop, limit = start, min(len(text.words), start + _LONGEST_PHRASE)
    while stop < limit and text.words[stop].is_content:
        stop += 1
    return range(start, stop)


def _myself(text: Text) -> Iterator[Aim]:
    """A guard with no target covers the writer, so "me" is another way to aim at nothing."""
    selves = [n for n, word in enumerate(text.words) if word.key in ("me", "myself", "ME")]
    if selves:
        found = {f"me {each}" for n in selves for each in _beside(text, n, n)}
        yield Aim("nothing", ("target",), {"me", *found})


def _names(text: Text) -> Iterator[Aim]:
    for role, masks in zip(ROLES, (PEOPLE, PLACES), strict=True):
        mentions: dict[object, list[int]] = {}
        for n, word in enumerate(text.words):
            if word.name and word.key in masks:
                mentions.setdefault(word.name.targets, []).append(n)
        everyone = sorted(n for same in mentions.values() for n in same)
        for rank, positions in enumerate(mentions.values()):
            first, word = positions[0], text.words[positions[0]]
            order = "only" if len(mentions) == 1 else f"{min(rank, 2)} of {min(len(mentions), 3)}"
            found = {"name", word.key, order, f"{word.key} {order}"}
            found.add(f"mentions {min(len(positions), 2)}")
            found.update(f"{word.key} with {text.at(n)}" for n in everyone if n not in positions)
            for n in positions:
                found.update(_between(text, n, everyone))
                found.update(_context(text, n, n))
                found.update(f"name {each}" for each in _neighbours(text, n, n))
                found.update(f"{word.key} <g {kind}" for kind in text.groups_at(n - 1))
                if n == everyone[-1]:
                    found.update(_afterwards(text, n))
            yield Aim("name", (role,), found, first, first, word.name)


def _phrases(text: Text) -> Iterator[Aim]:
    for first, head, last in _spans(text):
        opener, kinds = text.at(first), text.groups[head] or ("unlisted",)
        opener = opener if first < head and not text.words[first].is_content else "bare"
        found = {"phrase", f"opens {opener}", f"head {text.at(head)}"}
        found.update(f"head {kind}" for kind in kinds)
        found.update(f"opens {opener} {kind}" for kind in kinds)
        found.update(f"ends before {kind}" for kind in text.groups_at(last + 1) or ("unlisted",))
        found.add(f"ends before {text.at(last + 1)}")
        if last > head:
            found.add(f"linked {text.at(head + 1)}")
            found.update(f"linked {kind}" for kind in text.groups[last])
        if any(word.key == "'s" for word in text.words[first:head]):
            found.update(f"owned {each}" for each in (opener, *kinds))
        others = (word.key for word in (*text.words[:first], *text.words[last + 1 :]) if word.name)
        found.update(f"phrase with {mask}" for mask in others)
        found.update(_context(text, first, last))
        if "person" in kinds or "site" in kinds:
            found.update(_afterwards(text, last))
        yield Aim("phrase", ROLES, found, first, last)


def _spans(text: Text) -> Iterator[tuple[int, int, int]]:
    """Each phrase that could name someone or somewhere: its first word, noun and last word."""
    for first, word in enumerate(text.words):
        if "determiner" in text.groups[first]:
            start = first + 1
        elif word.key in PEOPLE and text.at(first + 1) == "'s":
            start = first + 2
        elif _opens_a_bare_name(text, first):
            start = first
        else:
            continue
        nouns = _content(text, start)
        if nouns and text.at(nouns.stop) == "'s":  # "the mayor's aide"
            nouns = range(start, _content(text, nouns.stop + 1).stop)
        for head in nouns:
            if text.at(head) != "'s" and _is_whole(text, first, head):
                yield first, head, head
                if text.at(head + 1) in _LINKS and {"person", "site"} & set(text.groups[head]):
                    rest = head + 2 + ("determiner" in text.groups_at(head + 2))
                    if tail := _content(text, rest):
                        yield first, head, tail[:2][-1]


def _is_whole(text: Text, first: int, head: int) -> bool:
    """Whether this could be a name, unlike "his chair", "give Annie" or "the Beacon" Hill."""
    opener, noun, after = (set(text.groups_at(n)) for n in (first, head, head + 1))
    is_a_thing = not noun & NOUNS and ("them" in opener or after & {"site", "fabric"})
    has_a_verb = not opener and not text.words[first].capital and "Capital" in noun
    return not (is_a_thing or has_a_verb or "Capital" in noun & after)


def _opens_a_bare_name(text: Text, position: int) -> bool:
    """Such as "Judge Okafor" or "pier 14"."""
    word, kinds = text.words[position], set(text.groups[position])
    if not word.is_content or {"determiner", "'s", "Capital"} & set(text.groups_at(position - 1)):
        return False
    return bool(kinds & {"Capital", "title", "site"}) or (not kinds and not word.opens)


def _neighbours(text: Text, first: int, last: int) -> Iterator[str]:
    before, after = text.at(first - 1), text.at(last + 1)
    yield from (f"< {before}", f"> {after}", f"<> {before} {after}")


def _between(text: Text, position: int, everyone: Sequence[int]) -> Iterator[str]:
    """What parts a name from the ones on either side, as in "Tail Gina, no, sorry, Bo"."""
    n = everyone.index(position)
    for side, pair in (("after", everyone[max(n - 1, 0) : n + 1]), ("before", everyone[n : n + 2])):
        if len(pair) == 2:
            gap = range(pair[0] + 1, pair[1])
            yield from (f"{side} another: {kind}" for kind in text.groups_in(gap) & _TURNS)
            if len(gap) < 3:
                yield f"{side} another by {' '.join(text.stems[gap.start : gap.stop])}"


def _beside(text: Text, first: int, last: int) -> Iterator[str]:
    yield from _neighbours(text, first, last)
    before, after = text.at(first - 1), text.at(last + 1)
    yield f"<< {text.at(first - 2)} {before}"
    yield f">> {after} {text.at(last + 2)}"
    yield from (f"<g {kind}" for kind in text.groups_at(first - 1))
    yield from (f"<<g {kind} {before}" for kind in text.groups_at(first - 2))
    yield from (f">g {kind}" for kind in text.groups_at(last + 1))
    yield from (f">>g {after} {kind}" for kind in text.groups_at(last + 2))


def _context(text: Text, first: int, last: int) -> Iterator[str]:
    yield from _beside(text, first, last)
    left = range(max(text.clauses[first].start, first - _WINDOW), first)
    right = range(last + 1, min(text.clauses[last].stop, last + 1 + _WINDOW))
    yield from (f"left {text.stems[n]}" for n in left)
    yield from (f"right {text.stems[n]}" for n in right)
    yield from (f"left: {kind}" for kind in text.groups_in(left))
    yield from (f"right: {kind}" for kind in text.groups_in(right))

    sentence = text.sentences[first]
    yield f"clause opens {text.at(text.clauses[first].start)}"
    yield f"sentence {sentence.start == 0} {sentence.stop == len(text.words)}"
    near = range(max(sentence.start, first - 3 * _WINDOW), min(sentence.stop, last + 3 * _WINDOW))
    yield from (f"sentence: {kind}" for kind in text.groups_in(near))
    if text.denied[first]:
        yield "denied"
    clause, before = text.clauses[first], text.at(first - 1)
    yield f"clause tense {_tense(text, clause)} {first == clause.start}"
    yield f"clause tense {_tense(text, clause)} after {before}"
    yield f"sentence tense {_tense(text, sentence)} {len(sentence) == len(text.words)}"
    yield from (f"led by {kind} {before}" for kind in text.groups_in(left))
    yield from (f"clause opens: {kind}" for kind in text.groups[clause.start])
    yield f"after clause {text.at(clause.start - 1)}"
    verb = next((n for n in reversed(left) if text.words[n].is_content), None)
    if verb is not None:
        yield from (f"verb {text.stems[verb]}", f"verb {text.stems[verb]} {before}")
    outside = text.groups_in(range(clause.start)) | text.groups_in(
        range(clause.stop, len(text.words))
    )
    yield from (f"elsewhere: {kind}" for kind in outside - text.groups_in(clause))


def _tense(text: Text, stretch: range) -> str:
    kinds = text.groups_in(stretch)
    return "past" if "past" in kinds else "-ed" if "-ed" in kinds else "present"


def _afterwards(text: Text, last: int) -> Iterator[str]:
    """A later "him" or "it" is often the last thing that was named."""
    yield "last named"
    for n in range(text.clauses[last].stop, min(len(text.words), last + 6 * _WINDOW)):
        if "them" in text.groups[n] or text.at(n) in ("it", "there"):
            yield f"later {text.words[n].key}"
            yield from (f"later after {kind}" for kind in text.groups_at(n - 1))
