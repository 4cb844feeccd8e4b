"""Finds known names in prose, as people write them: in part, cut short or misspelt.

It looks only in the writer's directory, so a real secret is read like a made-up name.
"""

import difflib
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from influence.rulesets.v20.reading.prose import descriptions, words
from influence.rulesets.v20.reading.prose.words import Name, Word, groups, is_grammar
from influence.rulesets.v20.reading.prose.writers import Writer, as_typed
from influence.rulesets.v20.rules.world import Target
from influence.text import names
from influence.text.words import NUMBERS

_LIKENESS = 0.8
_MOST_MISSPELT = 40  # words in one text that are compared with the names
_SMALL_WORDS = frozenset({"the", "a", "an", "and", "of", "n", "ii", "iii", "iv", "jr", "sr"})
_SITES_AND_GROUPS = ("place", "organisation")
_SUBJECTS = frozenset({"i", "we", "he", "she", "they"})
_OWNS = re.compile(r" (?:as|been|got|gone|not|money|people|place|crew|back|car|stuff|assets)\b")
_LONGEST_NAME = 8
_LONGEST_WORD = 24
_BEFORE_A_WORD = frozenset({"determiner", "pronoun", "them", "auxiliary", "denial"})
_AFTER_A_VERB = frozenset({"determiner", "them", "pronoun", "indefinite", "question"})


class _Match(NamedTuple):
    stop: int  # the position after its last word
    whole: bool  # no word of the name is missing, other than a title
    target: Target


def masked_words(text: str, writer: Writer, ordinary: Collection[str]) -> list[Word]:
    """`ordinary` holds the stems of everyday words, which are less readily taken for names."""
    split = words.split(text)
    spelt = words.masked(split, _Finder(text, split, writer, ordinary).names())
    return words.masked(split, descriptions.described(text, spelt, writer))


class _Finder:
    def __init__(
        self, text: str, split: Sequence[Word], writer: Writer, ordinary: Collection[str]
    ) -> None:
        self.text, self.words, self.writer, self.ordinary = text, split, writer, ordinary
        self.directory = writer.directory
        self.respelt: dict[tuple[str, bool], str] = {}
        # A form's reader respells the asset's name, so that says nothing of the writer's habits.
        own = {word.key for word in words.split(writer.asset.name)}
        self.uses_capitals = any(
            w.capital and not w.opens and w.is_content and w.key not in own for w in split
        )
        self.keys = [self._spelling(word) for word in split]
        for n, (title, word) in enumerate(pairwise(split), 1):
            # After the title of a known name, even an everyday word may be a slip: "Judge Armory".
            if word.capital and "title" in groups(title.key) and not self._is_known(self.keys[n]):
                held = {part for name, _ in self.directory.named_with(title.key) for part in name}
                near = difflib.get_close_matches(word.key, held, 1, _LIKENESS)
                self.keys[n] = near[0] if near else self.keys[n]

    def names(self) -> list[Name]:
        found: list[Name] = []
        position = taken = 0
        while position < len(self.words):
            if not (matches := self._matches(position)):
                position += 1
                continue
            stop, first = matches[0].stop, position
            while first > taken and self._leads_a_name(first - 1, matches[0].target):
                first -= 1
            name = self._name(first, stop, matches, is_first=first == taken)
            if found and first == taken + 1 and self.keys[taken] in ("'s", "/"):
                owner = f"{found[-1].targets[0].label}/"  # "Cole's Gus" is one name
                if theirs := tuple(each for each in name.targets if each.label.startswith(owner)):
                    mask = self.writer.mask(theirs[0])
                    name = Name(found.pop().start, name.end, mask, theirs, name.guessed)
            found.append(name)
            position = taken = stop
        return found

    def _is_ordinary(self, key: str) -> bool:
        return bool(groups(key)) or words.stem(key) in self.ordinary

    def _is_known(self, key: str) -> bool:
        return next(self.directory.named_with(key), None) is not None

    def _spelling(self, word: Word) -> str:
        """The word of a name that this is meant to be, or else itself."""
        key = word.key
        if key.isdecimal() and len(key) < 3 and not self._is_known(key):  # "Wharf 9"
            return next(filter(self._is_known, NUMBERS[int(key) :][:1]), key)
        if key in NUMBERS and not self._is_known(key):  # "Pier nine"
            return next(filter(self._is_known, [str(NUMBERS.index(key))]), key)
        if len(key) < 3 or not key.isalpha() or self._is_known(key):
            return key
        stands_out = word.capital and not word.opens
        if key.endswith("s") and self._is_known(key[:-1]):
            # "gutters as broke as me" lacks only its apostrophe, but "send roses to Bo" does not.
            may_own = not self.uses_capitals and _OWNS.match(self.text, word.end)
            return key[:-1] if stands_out or may_own or not self._is_ordinary(key) else key
        if self._is_ordinary(key) and not (stands_out and self._is_known(f"{key}s")):
            return key
        if (key, word.capital) not in self.respelt and len(self.respelt) < _MOST_MISSPELT:
            self.respelt[key, word.capital] = self._nearest(key, word.capital)
        return self.respelt.get((key, word.capital), key)

    def _nearest(self, key: str, capital: bool) -> str:
        known = set(self.directory.words_starting(key[0]))
        may_be_a_name = capital or not self.uses_capitals
        near = {each for each in known if may_be_a_name and each.startswith(key)}
        if not near and may_be_a_name and len(key) > 4 - 2 * capital:
            alike = [each for each in known if abs(len(each) - len(key)) < 3 and len(each) > 3]
            near = {each for each in alike if sorted(each) == sorted(key)}
            near.update(difflib.get_close_matches(key, alike, 2, _LIKENESS) if alike else ())
        return near.pop() if len(near) == 1 else key

    def _matches(self, position: int) -> list[_Match]:
        """The names that fit best from this word on. There are several only if they fit alike."""
        key = self.keys[position]
        if key in _SMALL_WORDS:
            return []
        shortened = (*self._run_together(key), *self._with_initials(self.words[position]))
        found = [_Match(position + 1, True, target) for target in shortened]
        for name, target in self.directory.named_with(key):
            parts = [part for part in name[:_LONGEST_NAME] if part not in _SMALL_WORDS]
            if key not in parts:
                continue
            stop, typed = self._run(position, parts[parts.index(key) :])
            core = [part for part in parts if "title" not in groups(part)] or parts
            whole = set(core) <= set(typed)
            if set(core) & set(typed) and self._is_meant(position, stop, whole, target):
                found.append(_Match(stop, whole, target))
        best = max((match[:2] for match in found), default=None)
        found = [match for match in found if match[:2] == best]
        # "Kovac" is the man, and "the Kovac" is the tower that is named after him.
        wants_a_place = self._key(position - 1) == "the"
        return [m for m in found if (m.target.kind == "place") == wants_a_place] or found

    def _run_together(self, key: str) -> Iterator[Target]:
        """The names of which this is two words without their space, as in "railyard"."""
        for cut in range(3, len(key) - 2) if len(key) <= _LONGEST_WORD else ():
            for name, target in self.directory.named_with(key[:cut]):
                if any((one + two).rstrip("s") == key.rstrip("s") for one, two in pairwise(name)):
                    yield target

    def _with_initials(self, word: Word) -> Iterator[Target]:
        """The places and organisations that "SLU" could stand for."""
        key, is_upper = word.key, word.capital and self.text[word.start : word.end].isupper()
        if (len(key) == 3 and not self._is_ordinary(key)) or (is_upper and not groups(key)):
            for first in self.directory.words_starting(key[0]):
                for name, target in self.directory.named_with(first):
                    initials = "".join(part[0] for part in name if part not in _SMALL_WORDS)
                    if len(key) > 1 and key == initials and target.kind in _SITES_AND_GROUPS:
                        yield target

    def _run(self, position: int, parts: Sequence[str]) -> tuple[int, Sequence[str]]:
        """Where the words stop following the name's `parts`, and the parts that they cover."""
        stop, count = position + 1, 1
        for n in range(stop, min(len(self.keys), position + 2 * _LONGEST_NAME)):
            initial = self.words[n].capital and len(self.keys[n]) == 1 and self.keys[n] not in "ai"
            part = parts[count] if count < len(parts) else " "
            if self.keys[n] == part[: 1 if initial else None] or _is_short_for(self.keys[n], part):
                stop, count = n + 1, count + 1
            elif self.keys[n] not in _SMALL_WORDS and self.keys[n] != "'s":
                break
        return stop, parts[:count]

    def _is_meant(self, position: int, stop: int, whole: bool, target: Target) -> bool:
        """Whether these words are the name, and not everyday words that happen to be in it."""
        word = self.words[position]
        articles = ("a",) if target.kind in _SITES_AND_GROUPS else ("a", "the")
        is_noun = self.uses_capitals and not word.capital and self._key(position - 1) in articles
        if stop - position > 1 or not (is_noun or self._is_ordinary(self.keys[position])):
            # By itself, "six" is not Pier 6, and "Streeton" is no slip for King Street.
            key = self.keys[position]
            is_slip = stop - position == 1 and key != word.key and "site" in groups(key)
            return whole or not (key.isdigit() or word.key.isdigit() or is_slip)
        if word.capital and not word.opens:
            beside = self._is_proper(position - 1) or self._is_proper(stop)
            last = self.words[position - 1]
            is_other = last.capital and not (last.opens or self._leads_a_name(position - 1, target))
            if is_other and "site" in groups(word.key):
                return False  # "Dame Street" is not Sheriff Street
            return whole or not (beside or (is_grammar(word.key) and target.kind != "character"))
        before, after = self._groups(position - 1), self._groups(stop)
        # No object follows in "follow ash this month", or in "if they want june they can ask".
        if "time" in self._groups(stop + 1) or (self._key(stop) in _SUBJECTS and not word.opens):
            after = set()
        if target.kind in _SITES_AND_GROUPS:
            return whole and not (word.opens and after & _AFTER_A_VERB)
        if self._key(stop) == "'s" or ("title" in before and whole):
            return whole or target.kind == "character"
        if word.capital or word.opens:  # "Mark the doors", "Will you ask?"
            return (whole or target.kind == "character") and not after & _AFTER_A_VERB
        if self.uses_capitals or before & _BEFORE_A_WORD or after & _AFTER_A_VERB:
            return whole and self._key(position - 1) == "the" and " the " in _spaced(target)
        ends_a_phrase = stop == len(self.words) or not self.words[stop].is_content
        return (whole or target.kind == "character") and (ends_a_phrase or not is_grammar(word.key))

    def _key(self, position: int) -> str:
        return self.words[position].key if 0 <= position < len(self.words) else "."

    def _groups(self, position: int) -> set[str]:
        return set(groups(self._key(position)))

    def _is_proper(self, position: int) -> bool:
        """Whether there is a capitalised word here that is in no known name."""
        if not 0 <= position < len(self.words):
            return False
        word = self.words[position]
        unknown = word.capital and not word.opens and not self._is_known(self.keys[position])
        is_word = word.is_content and len(word.key) > 1  # not the initial in "the H Tower"
        return unknown and is_word and not self._groups(position) & {"title", "time"}

    def _leads_a_name(self, position: int, target: Target) -> bool:
        key = self.keys[position]
        titled = "title" in groups(key) and not self.words[position].opens
        is_cut_short = self.words[position].capital and self._key(position - 1) == "the"
        in_name = (f" {key}" if is_cut_short else f" {key} ") in _spaced(target)  # "U District"
        return key == "the" or in_name or (titled and target.kind in ("character", "asset"))

    def _name(self, first: int, stop: int, matches: list[_Match], *, is_first: bool) -> Name:
        start, last = self.words[first].start, self.words[stop - 1]
        end = last.end - (last.key == f"{self.keys[stop - 1]}s")
        targets = list({(m.target.kind, m.target.id): m.target for m in matches}.values())
        targets.sort(key=lambda each: (each.id != self.writer.asset.id, each.kind != "character"))
        mask = self.writer.mask(targets[0])
        if mask == "AGENT":
            del targets[1:]
        elif targets[0].kind in ("character", "asset"):  # "Bo Peep" may be someone other than Bo
            if self._is_surname(stop):
                targets.append(as_typed(self.text[start : self.words[stop].end]))
            elif not is_first and self._is_surname(first - 1):
                targets.append(as_typed(self.text[self.words[first - 1].start : end]))
        guessed = any(
            self.words[n].key.rstrip("s") != self.keys[n].rstrip("s") for n in range(first, stop)
        )
        return Name(start, end, mask, tuple(targets), guessed)

    def _is_surname(self, position: int) -> bool:
        return self._is_proper(position) and not self._is_ordinary(self.keys[position])


def _is_short_for(key: str, word: str) -> bool:
    """As "pt" is for "point", and "ave" for "avenue"."""
    is_short = 1 < len(key) < 4 and not is_grammar(key)
    return is_short and (word.startswith(key) or key == word[0] + word[-1])


def _spaced(target: Target) -> str:
    return f" {names.fold(target.label).replace('/', ' ').replace('.', '')} "
