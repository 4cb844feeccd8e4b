"""Finds known names that prose describes rather than spells: "Cole's crew", "the good Father"."""

from collections.abc import Iterator, Sequence

from influence.rulesets.v20.reading.prose.words import Name, Word, groups
from influence.rulesets.v20.reading.prose.writers import Writer, as_typed
from influence.rulesets.v20.rules.tables import Kind
from influence.rulesets.v20.rules.world import Target

_MOST_WORDS = 3  # after the possessive or article
_ADJECTIVES = frozenset({"old", "big", "little", "young", "major", "general", "chief", "saint"})
_SHORT_TITLES = {"doctor": "dr", "doc": "dr", "professor": "prof", "sergeant": "sgt"}
_NOUNS: dict[Kind, str] = {
    "backup": "backup crew gang squad boys thugs goons muscle soldiers enforcers bikers "
    "guys men lads troops toughs heavies bruisers mercs mercenaries bodyguards",
    "spy": "spy spook snoop watcher",
    "contact": "contact informant snitch source",
    "ally": "ally",
    "retainer": "retainer ghoul",
    "wraith": "wraith ghost spirit spectre specter phantom",
}
KIND_NOUNS = {noun: kind for kind, nouns in _NOUNS.items() for noun in nouns.split()}


def described(text: str, masked: Sequence[Word], writer: Writer) -> list[Name]:
    """Returns the names in the text, with each description that fits only one thing among them."""
    found: list[Name] = []
    for position, word in enumerate(masked):
        if found and word.start < found[-1].end:
            continue
        if word.key == "PERSON" and _key(masked, position + 1) == "'s":
            nouns = list(_nouns(masked, position + 2))
            is_spelt_next = _key(masked, position + 2 + len(nouns)) in ("THEIRASSET", "PLACE")
            name = None if is_spelt_next else _belonging(text, word, nouns, writer)
        elif word.key in ("the", "my", "our"):
            name = _own_place(masked, position, writer) or _titled(masked, position, writer)
        else:
            name = None
        if name := name or word.name:
            found.append(name)
    return found


def _belonging(text: str, owner: Word, nouns: Sequence[Word], writer: Writer) -> Name | None:
    assert owner.name
    person = owner.name.targets[0]
    clues = [each for each in writer.world.dossier(writer.asset.owner) if each.owner == person.id]
    for noun in reversed(nouns):
        named = {target for _, target in writer.directory.named_with(noun.key)}
        if kind := KIND_NOUNS.get(noun.key):
            named |= {Target("asset", c.subject, c.label) for c in clues if c.asset_kind == kind}
        theirs = [each for each in named if any(clue.is_of(each) for clue in clues)]
        if len(theirs) == 1:
            return Name(owner.start, noun.end, writer.mask(theirs[0]), (theirs[0],), guessed=True)
        places = [each for each in named if writer.mask(each) == "PLACE"]
        places = places or [Target("place", c.subject, c.name) for c in clues if c.kind == "place"]
        if len(places) == 1 and "site" in groups(noun.key):
            # Who owns a place is a secret, so "Cole's hotel" may be another. The player is asked.
            either = (places[0], as_typed(text[owner.start : noun.end]))
            return Name(owner.start, noun.end, "PLACE", either, guessed=True)
    return None


def _own_place(masked: Sequence[Word], article: int, writer: Writer) -> Name | None:
    """To the owner of the Dog Track, "the track" is that one."""
    nouns = list(_nouns(masked, article + 1))
    if len(nouns) != 1 or _key(masked, article + 2) in ("of", "PLACE", "HOME"):
        return None
    [noun] = nouns
    places = {
        target
        for name, target in writer.directory.named_with(noun.key)
        if writer.mask(target) == "HOME" and (name[-1] == noun.key or "site" in groups(noun.key))
    }
    name = Name(masked[article].start, noun.end, "HOME", tuple(places), guessed=True)
    return name if len(places) == 1 else None


def _titled(masked: Sequence[Word], article: int, writer: Writer) -> Name | None:
    nouns = list(_nouns(masked, article + 1)) if masked[article].key == "the" else []
    for n, noun in enumerate(nouns):
        has_a_name = any(each.capital for each in nouns[n + 1 : n + 2])
        if "title" in groups(noun.key) and not has_a_name:
            titles = (noun.key, _SHORT_TITLES.get(noun.key, noun.key))
            named = (target for each in titles for _, target in writer.directory.named_with(each))
            holders = {target for target in named if target.kind != "place"}
            if len(holders) == 1:
                [holder] = holders
                mask = writer.mask(holder)
                # "The judge" is the one in the dossier, but "the father" may be anybody's.
                in_dossier = mask == "THEIRASSET" and n == 0 and noun.key not in _ADJECTIVES
                if noun.capital or in_dossier:
                    return Name(masked[article].start, noun.end, mask, (holder,), True)
    return None


def _nouns(masked: Sequence[Word], start: int) -> Iterator[Word]:
    for word in masked[start : start + _MOST_WORDS]:
        if not word.is_content:
            return
        yield word


def _key(masked: Sequence[Word], position: int) -> str:
    return masked[position].key if position < len(masked) else "."
