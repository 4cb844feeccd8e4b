"""The rules' own names for areas, expertise, merits, traits and kinds, from what people write."""

import difflib
import re
from collections.abc import Iterable, Sequence

from influence.core import limits
from influence.errors import Refusal
from influence.rulesets.v20.rules import actions
from influence.rulesets.v20.rules.actions import Action
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.tables import KINDS, Kind
from influence.rulesets.v20.rules.world import Asset
from influence.text import names
from influence.text.words import listed

KIND_WORDS: dict[str, Kind] = {
    **{kind: kind for kind in KINDS},
    "contacts": "contact",
    "go-en": "contact",
    "allies": "ally",
    "batsu": "ally",
    "spies": "spy",
    "wraiths": "wraith",
    "spirit slave": "wraith",
    "spirit slaves": "wraith",
    "backups": "backup",
    "squad": "backup",
    "retainers": "retainer",
    "ghoul": "retainer",
}
# A note's area is read from these. For a character's own they are only suggested, since a player
# cannot take that choice back.
EVERYDAY_AREAS = {
    "Academic": "academia university college school education professor teacher librarian campus",
    "Arts & Community": "art arts artist community gallery musician neighborhood",
    "Business & Industry": "business industry finance bank banker corporate corporation money "
    "executive accountant stockbroker ceo",
    "Government": "gov govt politics politician bureaucracy hall mayor council councilman "
    "councilwoman inspector",
    "High Society": "society elite socialite heiress debutante",
    "Law Enforcement": "police cop sheriff fbi detective precinct hpd pd sergeant deputy",
    "Legal": "law lawyer judge attorney paralegal prosecutor courthouse",
    "Media": "press news journalism journalist reporter editor radio",
    "Medical": "medicine health healthcare doctor nurse surgeon morgue coroner",
    "Occult": "occultist psychic mystic tarot",
    "Religion": "religious church clergy faith priest pastor rabbi imam parish",
    "Technology": "tech computer internet hacker programmer",
    "Transportation": "transport shipping transit port docks trucker dispatcher airport",
    "Underworld": "crime criminal mafia mob street dealer fence pimp cartel",
}
# Traits of other editions and of the Paths, and the nearest that V20 gives everyone.
COUNTERPARTS = {
    "Dodge": "Athletics",
    "Linguistics": "Academics",
    "Conviction": "Conscience",
    "Instinct": "Self-Control",
    "Path": "Humanity",
}
_SHORT_TRAITS = {"wp": "willpower", "sc": "self control"}
_A_PATH = re.compile(r"(?:path|road)(?: of [\w' ]{1,50})?")
_TYPO_LIKENESS = 0.75


def kind(typed: str) -> Kind:
    fix = f"Use {listed(KINDS, 'or')}."
    return names.pick(typed, KIND_WORDS, "There is no kind of asset called", fix)


def kinds_named(text: str) -> list[Kind]:
    words = f" {' '.join(re.findall(r'[a-z]+', names.fold(text)))} "
    named = {kind for word, kind in KIND_WORDS.items() if f" {names.fold(word)} " in words}
    return [kind for kind in KINDS if kind in named]


def action(typed: str, fix: str = "") -> Action:
    begun = {name: act for name, act in actions.NAMES.items() if name.startswith(names.fold(typed))}
    if len(set(begun.values())) > 1:
        # The short names come first, so that "def" is defend and not Defend Holdings.
        begun = {name: act for name, act in begun.items() if name in actions.ACTIONS} or begun
    fix = fix or f"The actions are {listed(actions.ACTIONS)}."
    return names.pick(typed, begun or actions.NAMES, "There is no action", fix)


def area(typed: str, rules: Rules) -> str:
    singular = names.fold(typed).removesuffix("s")
    if found := next((name for name in rules.areas if names.fold(name) == singular), None):
        return found
    if meant := areas_covering(typed, rules):
        raise Refusal(
            f"There is no area {names.quoted(typed)}. Did you mean {listed(meant, 'or')}?"
        )
    every = f"The areas are {listed(rules.areas)}. Staff can add more in the house rules."
    fix = "" if names.closest(typed, rules.areas) else every
    return names.pick_name(typed, rules.areas, "There is no area", fix)


def areas_covering(typed: str, rules: Rules) -> list[str]:
    """What a word that names no area may mean, as an everyday word or as an expertise."""
    wanted = names.fold(typed).removesuffix("s").removeprefix("the ").removeprefix("city ")
    if names.matches(typed, rules.areas):
        return []
    return [
        name
        for name, expertise in rules.areas.items()
        if any(
            names.fold(word).removesuffix("s") == wanted
            for word in (*EVERYDAY_AREAS.get(name, "").split(), *expertise)
        )
    ]


def expertise(typed: str, areas: Sequence[str], rules: Rules) -> str:
    offered = list(dict.fromkeys(name for each in areas for name in rules.areas[each]))
    fix = f"Choose from {listed(offered, 'or')}; staff can add more under extra_expertise."
    return names.pick_name(typed, offered, f"{listed(areas)} has no expertise", fix)


def expertise_of(asset: Asset, typed: str) -> str:
    """One that this asset has. A retainer's specialty also answers to its trait."""
    held = {name: name for name in (*asset.expertise, *asset.specialties.values())}
    what = "specialty" if asset.kind == "retainer" else "expertise"
    fix = f"It has {listed(held)}." if held else f"It has no {what} at all, so leave that out."
    return names.pick(typed, {**asset.specialties, **held}, f"{asset.name} has no {what}", fix)


def merit(typed: str, rules: Rules) -> str:
    return names.pick_name(typed, rules.tables.merits, "There is no merit")


def traits_meant(typed: str, known: Iterable[str], rules: Rules) -> list[str]:
    """As `names.matches`, but "int" is the attribute, and "SelfControl" needs no hyphen."""
    known, wanted = list(dict.fromkeys(known)), names.fold(typed)
    wanted = _SHORT_TRAITS.get(wanted, wanted)
    joined = [name for name in known if names.fold(name).replace(" ", "") == wanted]
    found = joined or names.matches(wanted, known)
    attributes = [name for name in found if name in rules.tables.traits.attribute_names]
    return attributes if attributes and len(wanted) > 2 else found


def trait(typed: str, rules: Rules, also: Iterable[str] = ()) -> str:
    """A trait that the rules list, or that `also` does. Any Path of Enlightenment is known."""
    known = [*rules.tables.trait_names, *also]
    if len(found := traits_meant(typed, known, rules)) == 1:
        return found[0]
    if not found and _A_PATH.fullmatch(names.fold(typed)):
        return names.fold(typed).title().replace(" Of ", " of ").replace(" The ", " the ")
    fix = "Staff can add one under tables/traits in the house rules."
    return names.pick_name(typed, known, "There is no trait", fix)


def any_trait(typed: str, rules: Rules, also: Iterable[str] = ()) -> str:
    """As `trait`, but a new name is taken as written unless it looks like a slip."""
    if typed in rules.tables.trait_names:
        return typed
    known = {names.fold(name): name for name in (*also, *rules.tables.trait_names)}
    if found := names.find(typed, {name: name for name in known.values()}):
        return found
    typed = limits.one_line(typed, limits.NAME_LENGTH, "The trait's name")
    if near := difflib.get_close_matches(names.fold(typed), known, 1, _TYPO_LIKENESS):
        raise Refusal(f"There is no trait {names.quoted(typed)}. Did you mean {known[near[0]]}?")
    return typed.title()
