"""The rules of groups, as help that shows this game's numbers."""

from collections.abc import Iterator

from influence.rulesets.groups.rules.conditions import EFFECTS
from influence.rulesets.groups.rules.numbers import Numbers
from influence.rulesets.groups.rules.state import (
    ATTRIBUTES,
    BASE_CONGREGATION,
    NEEDED_DETAILS,
    RULESET,
    VENUE_OF,
)
from influence.text.marks import mention
from influence.text.screens import Block, Fields, Table
from influence.text.words import counted, listed


@RULESET.topic("start", "basics", "rules", "founding")
def start(rules: Numbers) -> Iterator[str | Block]:
    """What a group is, and how to found one."""
    founding = rules.founding
    yield (
        f"You act through a group: a {listed(VENUE_OF, 'or')}. It takes {founding.players} player "
        "characters, and a storyteller's approval."
    )
    yield (
        f"Propose one with {mention('+influence/add found')}, sharing "
        f"{len(ATTRIBUTES) + founding.attribute_dots} dots among Power, Finesse and Resistance, "
        f"with at most {founding.most_in_an_attribute} in each. Write its "
        f"{listed(NEEDED_DETAILS)} with detail. Place {founding.merit_dots} dots with merits, one "
        f"of them on a home ({listed(founding.homes, 'or')}), and choose rites at 1, 2 and 3 dots."
    )
    yield f"Then invite the others, and submit it. {mention('+influence')} shows what is left."


@RULESET.topic("actions", "complexity", "effort")
def actions(rules: Numbers) -> Iterator[str | Block]:
    """How an action is planned and rolled, with the guide to Complexity."""
    yield (
        "Draft an action, add a task for each point of its Complexity, and have a leader submit "
        f"it. Each task takes {counted(rules.task_days, 'day')}, and rolls an attribute + Esotery. "
        "An 8 or more succeeds. A task that succeeds makes 1 Effort, or 2 on five successes."
    )
    yield (
        "The goal is normally reached. It costs a complication for each failed task, and one for "
        "each Effort short of the Complexity."
    )
    yield f"Complexity: {rules.complexity_guide}"


@RULESET.topic("modifiers", "terms")
def modifiers(rules: Numbers) -> Iterator[str | Block]:
    """The words that add dice to a task, or take them away."""
    rows = [
        (word, listed((f"{n:+}" for n in dice), "or")) for word, dice in rules.modifiers.items()
    ]
    yield Table(("Term", "Dice"), [("lead", "+2"), *rows])
    yield "A planned task takes twice as long. A task that comes after a failed one loses 2 dice."


@RULESET.topic("esotery", "experience", "advancement")
def esotery(rules: Numbers) -> Iterator[str | Block]:
    """What Esotery allows, and what experience buys."""
    yield Table(
        ("Esotery", "Tasks in an action", f"Actions a {rules.story}", "Most in an attribute"),
        [
            tuple(map(str, (dots, level.task_limit, level.actions, level.attribute)))
            for dots, level in enumerate(rules.esotery, 1)
        ],
    )
    price = rules.experience
    yield (
        f"A group gains {price.monthly} experience a month. A dot of an attribute costs "
        f"{price.attribute}, of a merit {price.merit}, and of Esotery {price.esotery}. A rite "
        f"costs {price.rite}."
    )


@RULESET.topic("damage", "congregation", "healing")
def damage(rules: Numbers) -> Iterator[str | Block]:
    """How a group is hurt, heals and splits."""
    days = rules.healing_days
    yield (
        f"Congregation has {BASE_CONGREGATION} + Resistance boxes. Bashing heals in "
        f"{days.bashing} days a box, lethal in {days.lethal} and aggravated in {days.aggravated}. "
        "In a war, each Effort is 1 lethal to the other side."
    )
    yield (
        "A full track brings Shaken Faith if its last box is bashing, and otherwise a schism. A "
        f"leader has {counted(rules.schism_grace_days, 'day')} to end that, which suspends a dot "
        f"for {rules.chronicle_days} days. After that the group cannot act, and bleeds daily."
    )


@RULESET.topic("conditions")
def conditions(rules: Numbers) -> Iterator[str | Block]:
    """The Conditions that have rules."""
    yield Fields(list(EFFECTS.items()))
    yield (
        f"A chapter is a {rules.chapter}. Shaken Faith turns into a coup or a Heresy when its "
        f"tally reaches {rules.faith_breaks_at}. Each member regains 1 Willpower when one ends."
    )
