"""The areas and expertise that a contact's or ally's note gives."""

import difflib
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from influence.rulesets.v20.reading import notefields
from influence.rulesets.v20.rules import spelling
from influence.rulesets.v20.rules.settings import Rules
from influence.text.names import did_you_mean, fold, quoted
from influence.text.words import listed

AREA_CUE = r"(?:area|sphere|field|realm)(?:s|\(s\))? of influence|influence (?:area|sphere)s?|aois?"
EXPERTISE_CUE = r"expertises?(?: areas?)?|aoes?"
_AREA_LABELS = r"influences?|inf|areas?|realms?|spheres?|field|sector|domain|category|circle"
_EXPERTISE_LABELS = r"speciali?t(?:y|ies)|speciali[sz]ations?|spec|exp|focus|forte"
_SKILLED_IN = (
    r"speciali[sz](?:e[sd]?|ing)|speciali?t(?:y|ies)|specialist|expert|skilled|focus(?:es|ed)?"
    r"|(?:good|great|best) (?:at|with|for)|knows|forte|deals|handles"
)
_BETWEEN = re.compile(r"[,;/+&]|\b(?:and|plus|as well as)\b|\b[0-9][.)]|  ", re.IGNORECASE)
_EXPLANATION = re.compile(
    r"(?: -+ |:|\b(?:because|since|which|who|so|as(?! well)|but|though|from|thanks|given|for|he"
    r"|she|they|it|i|his|her|their|my|with|when|that|where|if|meaning|mostly|especially)\b)[^;]*",
    re.IGNORECASE,
)
_THE_OWNERS = re.compile(  # a sentence about the character's own areas
    r"\b(?:(?:my|our)(?: own)?|PC's|(?:one of|outside|within|matches) \S+) areas of [^.\n]*", re.I
)
_ASIDE = re.compile(r"\([^()]*\)?")
_FILLER = frozenset({"the", "a", "an", "in", "of", "both", "also", "one", "two", "three", "yes"})
_LONGEST_NAME = 3  # in words


@dataclass
class Found:
    names: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def add(self, name: str, typed: str = "") -> None:
        """Says so, if `typed` is not simply the name."""
        if name not in self.names:
            self.names.append(name)
            if typed and _stems(typed) != _stems(name):
                self.remarks.append(f"{quoted(typed)} is read as {name}.")


def areas(text: str, rules: Rules, most: int) -> Found:
    """Those under a label; failing that, the `most` that the rest of the note points to."""
    found, unknown = Found(), []
    text = _THE_OWNERS.sub("", text)
    firm = [each for each in notefields.answers(text, AREA_CUE) if each.is_linked]
    firm_or_not = (*firm, *notefields.labelled(text, _AREA_LABELS))
    for answer in sorted(firm_or_not, key=lambda each: not each.is_label):
        if found.names and (len(found.names) >= most or not answer.is_label):
            break
        items = [] if answer.is_no else _items(answer.text, rules.areas)
        for item in items:
            for name in _terms(item, rules.areas):
                found.add(name)
        for item in items[: max(0, most - len(found.names))]:
            if not _terms(item, rules.areas) and (meant := _area_meant(item, rules)):
                found.add(meant, item)
        unknown += items[:1] if answer.is_label and answer in firm else []
    if found.names:
        return found
    ranked = _evidence(text, rules).most_common()
    if ranked and not unknown and (len(ranked) == 1 or ranked[0][1] > ranked[1][1]):
        named = _terms(text, rules.areas)
        found.names = [ranked[0][0], *(name for name, _ in ranked[1:most] if name in named)]
        found.remarks.append(
            f"The area is taken to be {listed(found.names)}. If that is wrong, add a line like "
            "Area of Influence: Media."
        )
    elif unknown:
        advice = did_you_mean(unknown[0], rules.areas)
        fix = f"The areas are {listed(rules.areas)}."
        found.faults.append(f"There is no area {quoted(unknown[0])}.{advice} {fix}")
    return found


def expertise(text: str, within: Sequence[str], rules: Rules, room: int, *, is_due: bool) -> Found:
    """All that the note calls expertise; then, while there is `room`, what else it names.

    `is_due` means that the note states its level, so its writer is expected to fill the room.
    """
    offered = list(dict.fromkeys(name for area in within for name in rules.areas[area]))
    found, unknown = Found(), []
    said = list(notefields.answers(text, EXPERTISE_CUE))
    said += notefields.labelled(text, _EXPERTISE_LABELS)
    for answer in (each for each in said if not each.is_no):
        earlier = len(found.names)
        for item in _items(answer.text, offered):
            names = _terms(item, offered) or _near(item, offered, within)
            for name in names:
                found.add(name, item if len(names) == 1 else "")
            is_a_name = len(_stems(item)) <= _LONGEST_NAME and not _terms(item, within)
            is_a_name = is_a_name and not re.search(r"[0-9]|\bdice\b", item)
            if not names and answer.is_linked and is_a_name and (answer.is_label or room):
                unknown += [item] if answer.is_label or item[0].isupper() or not found.names else []
        if len(found.names) == earlier and not answer.is_label:  # "with Gangs as his expertise"
            for name in _terms(re.split(r"[;:(]", answer.before)[-1][-70:], offered)[-room:]:
                found.add(name)
    for item in dict.fromkeys(unknown):
        found.faults.append(
            f"{listed(within)} has no expertise {quoted(item)}. Choose from "
            f"{listed(offered, 'or')}; staff can add more under extra_expertise."
        )
    is_denied = any(each.is_no for each in said) and not found.names
    is_blank = any(each.is_label and not each.text for each in said)
    if not unknown and (is_blank or not is_denied):
        named = _by_themselves(text, offered, within, after_labels=not is_blank and not found.names)
        if not is_blank and not found.names:
            named = _in_prose(text, offered, named, room if is_due else 0)
        for name in dict.fromkeys(name for name in named if name not in found.names):
            if len(found.names) < room:
                found.add(name)
                found.remarks.append(f"{name} is taken to be an expertise.")
            else:
                found.remarks.append(f"{name} is not counted: this level has no room for it.")
    if said and not is_denied and not unknown and not found.names and room:
        found.faults.append(
            "It speaks of expertise, but none could be read. Add a line like Expertise: "
            f"{offered[0] if offered else 'Records'}, or Expertise: none."
        )
    return found


def _by_themselves(
    text: str, offered: Sequence[str], within: Sequence[str], *, after_labels: bool
) -> list[str]:
    """Names with punctuation on both sides. After a label, one counts if the label is an area."""
    named, folded = [], {fold(name): name for name in offered}
    for cell in notefields.cells(text)[:150]:
        parts = cell.split(":")
        for part in parts if after_labels or _terms(parts[0], within) else parts[:1]:
            words, names = set(_stems(part)) - {"and"}, _terms(part, offered)
            if names and words <= set(_stems(" ".join(names))):
                named += names
            elif len(words) <= 2 and not _terms(part, within):
                named += map(
                    folded.__getitem__, difflib.get_close_matches(fold(part), folded, 1, 0.85)
                )
    return named


def _in_prose(text: str, offered: Sequence[str], named: list[str], due: int) -> list[str]:
    """Adds those after words like "good at". Failing all else, any mention may be meant."""
    for answer in notefields.answers(text, _SKILLED_IN):
        named = named + ([] if answer.is_no else _terms(answer.text, offered))
    mentioned = _terms(text, offered)
    capitalised = [name for name in mentioned if name in text]
    return named or capitalised or (mentioned if len(mentioned) <= due else [])


def _items(answer: str, known: Iterable[str]) -> list[str]:
    """The names in a list, without their explanations. A known name may hold "and"."""
    whole = _pattern(tuple(known)).sub(
        lambda m: re.sub(r"[ &]", "_", m[0].replace("&", " and ")), answer
    )
    for text in (_EXPLANATION.sub("", _ASIDE.sub(" ", whole).replace("  ", " ")), whole):
        parts = (part.replace("_", " ").strip(" \"'().:-") for part in _BETWEEN.split(text))
        if items := [part for part in parts if set(_stems(part)) - _FILLER]:
            return items[:20]
    return []


def _area_meant(item: str, rules: Rules) -> str | None:
    """By an everyday word for it, by one of its expertise, or through a slip."""
    ranked = _evidence(item, rules).most_common(2)
    if ranked and (len(ranked) == 1 or ranked[0][1] > ranked[1][1]):
        return ranked[0][0]
    return next(iter(_near(item, list(rules.areas))), None)


def _evidence(text: str, rules: Rules) -> Counter[str]:
    """An area's own name outweighs any number of words that only suggest it."""
    words, cells = (
        set(_stems(text)),
        {fold(cell) for cell in notefields.cells(text.replace(":", ","))},
    )
    everything = [name for area, own in rules.areas.items() for name in (area, *own)]
    named = _terms(text, everything)
    scores: Counter[str] = Counter()
    for area, own in rules.areas.items():
        if area in named:
            beside = re.search(rf"{re.escape(area)} (?:{notefields.KIND}|influence)\b", text, re.I)
            scores[area] = 10 + 10 * (area in text) + 20 * bool(beside or fold(area) in cells)
        everyday = words.intersection(_stems(spelling.EVERYDAY_AREAS.get(area, "")))
        scores[area] += 2 * len(everyday) + sum(1 + 2 * (n in text) for n in own if n in named)
    return +scores


def _terms(text: str, names: Iterable[str]) -> list[str]:
    """The names that the text holds, in either number, in its order."""
    known = tuple(names)
    by_stems = _by_stems(known)
    found = (by_stems.get(_stems(each)) for each in _pattern(known).findall(text))
    return list(dict.fromkeys(filter(None, found)))


def _near(item: str, names: Sequence[str], within: Sequence[str] = ()) -> list[str]:
    """The one name that has all of the item's words, or that it misspells."""
    words = set(_stems(item)) - _FILLER - set(_stems(" ".join(within)))
    holding = [name for name in names if words and words <= set(_stems(name))]
    if len(holding) == 1:
        return holding
    folded = {fold(name): name for name in names}
    return [folded[each] for each in difflib.get_close_matches(fold(item[:60]), folded, 1, 0.8)]


def _stems(text: str) -> tuple[str, ...]:
    words = re.findall(r"\w+", fold(text).replace("'", ""))
    return tuple(re.sub(r"(?:ies|y|s)$", "", word) if len(word) > 3 else word for word in words)


@lru_cache(maxsize=64)
def _by_stems(names: tuple[str, ...]) -> dict[tuple[str, ...], str]:
    return {_stems(name): name for name in names}


@lru_cache(maxsize=64)
def _pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    spelled = (
        "[ -]*".join("(?:and|&)" if w == "and" else f"{re.escape(w)}(?:ies|y|'?s)?" for w in stems)
        for stems in sorted(_by_stems(names), key=len, reverse=True)
    )
    return re.compile(rf"\b(?:{'|'.join(spelled) or '(?!)'})\b", re.IGNORECASE)
