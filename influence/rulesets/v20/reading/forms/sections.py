"""What a form says outside its actions: Power Brokering, hires on Resources, and remarks."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from dataclasses import replace

from influence.errors import Refusal
from influence.rulesets.v20.reading import assetnotes
from influence.rulesets.v20.reading.forms.layout import HEADER_LABELS, SECTIONS, Form
from influence.rulesets.v20.reading.forms.patterns import WORD
from influence.rulesets.v20.reading.forms.roster import Roster
from influence.rulesets.v20.reading.forms.sums import in_digits
from influence.rulesets.v20.rules import brokering as broker
from influence.rulesets.v20.rules import budget, hiring, holdings, spelling
from influence.rulesets.v20.rules.tables import Kind
from influence.rulesets.v20.rules.world import Asset, Order, World
from influence.text import fields, names

_YES = re.compile(r"\W*(?:y|yes|yep|yeah|yup|true)\b", re.IGNORECASE)
_BROKERED = re.compile(
    r"(?<!have )(?<!my )\b([1-9])\b(?: \w+){0,2}? (?:influence|dice|die|dots?|points?|to|into)\b"
)
_CALLED = re.compile(r"\b(?:named|called) \"?([A-Z][\w']*(?: [A-Z][\w']*){0,3})")
_LEVEL = re.compile(r"\b(?:level|lvl|l) ?([0-9])\b|\b([0-9])[ -]dot", re.IGNORECASE)
_MOST_CALLED = 10
_IN_REMARKS = {
    "brokering": re.compile(r"\b(?:power[ -]?broker|broker(?:ing)?\b|pb\b)", re.IGNORECASE),
    "resources": re.compile(r"\b(?:hir(?:e|ing)|buying)\b.*\b(?:named|called) ", re.IGNORECASE),
}
_NOT_NOW = re.compile(
    r"n't\b|\?|\b(?:no|not|n|none|nope|neither|without|skip\w*|next|last|if|dont)\b", re.IGNORECASE
)
_NO = re.compile(r"\W*(?:(?:n|no|nope|nah|none|n/?a|false|not used|not this \w+)\W*)?", re.I)
_USUAL_IN_A_HEADER = frozenset(
    WORD.findall(
        "submission submissions downtime cycle window to through thru current this jan feb mar apr "
        "may jun jul aug sep sept oct nov dec january february march april june july august "
        "september october november december s y yes orders actions form for re"
    )
)


def called(text: str) -> list[str]:
    """The names of those that the text says are hired."""
    lines = (line for line in text.split("\n") if re.search(r"(?i)hir(?:e|ing)|buy|pay|expl", line))
    return [name for line in lines for name in _CALLED.findall(line)][:_MOST_CALLED]


def with_remarks_read(form: Form) -> Form:
    """Fills in what loose remarks say of brokering or a hire."""
    header = dict(form.header)
    sentences = [each for line in form.remarks for each in re.split(r"(?<=[.!?;]) ", line)]
    for section, cue in _IN_REMARKS.items():
        asked = [each for each in sentences if cue.search(each) and not _NOT_NOW.search(each)]
        if asked and section not in header:
            header |= {section: "Y", f"{section} explanation": "\n".join(asked)}
    return replace(form, header=header)


def remarks(form: Form, roster: Roster) -> Iterator[str]:
    """The form's remarks, and whatever its header holds beyond a name, dates and a yes or no."""
    yield from form.remarks
    own = WORD.findall(names.fold(roster.me.name))
    usual = {*_USUAL_IN_A_HEADER, *(word[:end] for word in own for end in range(1, len(word) + 1))}
    for key, text in form.header.items():
        if not _NO.fullmatch(text) and (roster.strange_words(text, usual) or "explanation" in key):
            yield f"{HEADER_LABELS.get(key, 'Title')}: {text}"


def idle_explanations(form: Form) -> list[str]:
    """The words under a section that is not in use, which may be about anything."""
    idle = (section for section in SECTIONS if not says_yes(form, section))
    return [form.header.get(f"{section} explanation", "") for section in idle]


def says_yes(form: Form, section: str) -> bool:
    """An answer such as "2 dice to Legal" says yes too, but a bare rating does not."""
    answer = form.header.get(section, "")
    explains = len(answer.split()) > 2 and not _NOT_NOW.search(answer)
    return bool(_YES.match(answer)) or (
        explains and (section == "brokering" or "hir" in answer.lower())
    )


def plain_name(typed: str) -> str:
    """Cuts "Jace (my informant)" or "Jace, level 3" down to the name."""
    return fields.bare(re.split(r",| - ", fields.without_asides(typed))[0]) or typed


def is_a_description(typed: str) -> bool:
    """Whether the words describe an asset, as "my bartender" does, and do not name it."""
    return not typed or (" " in typed and not re.search(r"\b(?!My\b|The\b)[A-Z]", typed))


def kind_in(text: str) -> Kind | None:
    """The one kind that the text names. The form's own prompt names several."""
    kinds = spelling.kinds_named(text)
    return kinds[0] if len(kinds) == 1 else None


def of_the_kind(typed: str, assets: Iterable[Asset]) -> list[Asset]:
    """The assets that "my spy" or "level 3 contact" could be."""
    level = _LEVEL.search(typed)
    words = " ".join(names.fold(_LEVEL.sub("", typed)).removeprefix("my ").split())
    return [
        asset
        for asset in assets
        if asset.kind == spelling.KIND_WORDS.get(words)
        and (level is None or asset.level == int(level[1] or level[2]))
    ]


def brokering(form: Form, world: World, owner: str, orders: Sequence[Order]) -> tuple[str, int]:
    """The area and the dice: as explained, or else as the actions need."""
    me, text = world.characters[owner], _explanation(form, "brokering")
    needy = [o for o in orders if o.influence and budget.needs_brokered(me, world.assets[o.asset])]
    wanted = [area for order in needy for area in world.assets[order.asset].areas]
    named = [area for area in hiring.areas_in(text, world.rules) if area not in me.areas_in_force]
    area = next(iter([each for each in named if each in wanted] or named or wanted), None)
    if area is None:
        raise Refusal('Name the new area in its Explanation, as in "2 dice to Legal".')
    needed = sum(order.influence for order in needy if area in world.assets[order.asset].areas)
    if number := _BROKERED.search(in_digits(text)):
        needed = int(number[1])
    if not needed:
        raise Refusal(f'Say how many dice in its Explanation, as in "2 dice to {area}".')
    broker.check(world, me, area, needed, ())
    return area, needed


def with_brokered(world: World, owner: str, area: str, dice: int) -> World:
    me = replace(world.characters[owner], brokered_area=area, brokered_dice=dice)
    return replace(world, characters={**world.characters, owner: me})


def hires(form: Form, roster: Roster) -> tuple[World, list[Asset], dict[str, Refusal]]:
    """Hires each Resource Name that is not an asset. Returns the world, hires and refusals."""
    world, owner = roster.world, roster.owner
    made: list[Asset] = []
    refused = {}
    text = _explanation(form, "resources")
    wanted = _strangers(form, roster, text)
    for name, said in wanted.items():
        try:
            described = _description(
                world, owner, said, _clause_on(name, text, wanted), len(wanted)
            )
            made.append(hiring.read_hire(world, owner, name, described))
        except Refusal as refusal:
            refused[name] = refusal
        else:
            world = holdings.with_asset(world, made[-1])
    return world, made, refused


def _strangers(form: Form, roster: Roster, text: str) -> dict[str, dict[str, str]]:
    """The new names, each with its action. A slip in an asset's name is not one."""
    own = list(roster.assets)
    wanted: dict[str, dict[str, str]] = {n: {} for n in _CALLED.findall(text)[:_MOST_CALLED]}
    folded = names.fold(text)
    for said in form.actions.values():
        name = plain_name(fields.bare(said.get("asset", "")))
        known = bool(names.closest(name, own) or of_the_kind(name, roster.assets.values()))
        known = known or any(each.end - each.start > len(name) / 2 for each in roster.find(name))
        hired = "hire" in f"{name} {said.get('type', '')}".lower()
        if is_a_description(name) and not hired:  # "the ghost kid" is no one new
            known = known or bool(roster.of_kind(kind_in(said.get("type", ""))))
        # "Dr. Iyer" is Doctor Iyer, even where the Explanation mentions her.
        is_own = any(n.end - n.start == len(name) and not n.misspelt for n in roster.find(name))
        if name and not (is_own and " " in name) and (names.fold(name) in folded or not known):
            wanted[next(iter(names.matches(name, wanted)), name)] = said
    return {name: said for name, said in wanted.items() if not names.matches(name, own)}


def _clause_on(name: str, text: str, hired: Sized) -> str:
    """Finds the clause that describes this hire, if the text describes several."""
    if len(hired) == 1:
        return text
    clauses = re.split(r"[.;\n]| and ", text)
    return next((each for each in clauses if names.fold(name) in names.fold(each)), "")


def _description(world: World, owner: str, said: Mapping[str, str], text: str, hired: int) -> str:
    """A hire in the words of +influence/hire. Unless told, it is the best that the money buys."""
    rules, typed = world.rules, said.get("type", "")
    kind = kind_in(typed) or kind_in(text)
    if kind is None:
        raise Refusal("Give its Type of Resource: contact, ally, spy or backup.")
    stated = _LEVEL.search(f"{typed} {in_digits(text)}")
    levels = (
        [int(stated[1] or stated[2])] if stated else assetnotes.stated_level(typed, kind, rules)
    )
    options = holdings.hire_options(world.characters[owner], rules)
    best = max((min(way) for way in options if len(way) >= hired), default=1)
    parts = [f"{kind} {levels[0] if levels else best}"]
    if kind in holdings.IN_AN_AREA:
        area = fields.bare(said.get("area", ""))
        parts.append(next(iter(hiring.areas_in(area or text, rules)), area))
        parts.append(fields.bare(said.get("expertise", "")))
    return ", ".join(parts)


def _explanation(form: Form, section: str) -> str:
    said = (form.header.get(section, ""), form.header.get(f"{section} explanation", ""))
    return names.plain_punctuation("\n".join(said))
