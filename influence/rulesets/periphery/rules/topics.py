"""The rules of Base and Periphery, as help that shows this game's numbers."""

from collections.abc import Iterator

from influence.rulesets.periphery.rules.numbers import Numbers
from influence.rulesets.periphery.rules.state import RULESET
from influence.text.marks import mention
from influence.text.screens import Block, Table
from influence.text.words import counted, listed


@RULESET.topic("start", "basics", "rules")
def start(rules: Numbers) -> Iterator[str | Block]:
    """What points are, and your first action."""
    open_spheres = [name for name, kind in rules.spheres.items() if kind == "open"]
    yield (
        f"You hold points of influence in spheres: {listed(open_spheres)}. Place your first with "
        f"{mention('+influence/add begin <sphere> <points>')}."
    )
    read = "A storyteller reads it first. " if rules.approve_frames else ""
    yield (
        "An action sets some points aside, and needs a Frame: a sentence on why people should "
        f"follow you. {read}It then rolls as each week ends, until you stop it."
    )
    yield (
        f"To gain points, try {mention('+influence/add cultivate <sphere> <points>: <frame>')}. "
        "Boost and block push an Event on or hold it back, and utility calls in a favour."
    )


@RULESET.topic("dice", "difficulty", "mobilising")
def dice(rules: Numbers) -> Iterator[str | Block]:
    """What each action rolls, and at what difficulty."""
    at = rules.difficulty
    yield (
        f"Each week you roll {' + '.join(rules.pools.mobilise)} at difficulty {at.mobilise}, and "
        "each success mobilises a point. The action then rolls a die for each mobilised point. "
        "A 1 cancels a success."
    )
    yield Table(
        ("Action", "Difficulty", "Successes"),
        [
            ("boost", str(at.boost), "move an Event towards its goal"),
            ("block", str(at.block), "move it back"),
            ("cultivate", str(at.cultivate), f"gain a point for every {rules.successes_per_point}"),
            ("attack", str(at.attack), "must beat the target's defence"),
            *((f"{grade} favour", str(n), "one is enough") for grade, n in rules.favours.items()),
        ],
    )


@RULESET.topic("base", "periphery", "upkeep")
def base(rules: Numbers) -> Iterator[str | Block]:
    """How many points are safe, and the monthly roll to keep the rest."""
    size = " + ".join([str(rules.base.points), *rules.base.plus])
    yield (
        f"Your Base holds {' - '.join([size, *rules.base.less])} points, which are safe. Any more "
        "are Periphery."
    )
    yield (
        f"To keep those, you roll {' + '.join(rules.pools.upkeep)} each month at difficulty "
        f"{rules.difficulty.upkeep} + your Periphery + the month's worst multitasking + 1 for each "
        "favour that rolled a 1. Failing costs a point, and bars cultivating for a month."
    )


@RULESET.topic("multitasking")
def multitasking(rules: Numbers) -> Iterator[str | Block]:
    """What it costs to do several things at once."""
    lone = "" if rules.lone_complex_penalty else " A lone action has no penalty."
    yield (
        f"Each complex action, and every {rules.simple_per_penalty} simple ones, adds 1 to your "
        f"difficulties. Attack and cultivate are always complex.{lone}"
    )


@RULESET.topic("attacks", "defence", "tracing")
def attacks(rules: Numbers) -> Iterator[str | Block]:
    """How an attack is resisted, noticed and traced, and how it backfires."""
    attack = rules.attack
    loss = "a point a week" if attack.loss == "one" else "a point for each net success"
    yield (
        f"The target resists with {' + '.join(rules.pools.defence)} + "
        f"{listed(rules.defence_abilities, 'or')}. If you win they lose {loss}. Once they have "
        f"no Periphery it is {attack.base_difficulty} harder, and a point takes "
        f"{attack.successes_per_base_point} net successes."
    )
    when = "it costs them a point" if attack.noticed == "on_loss" else "it is rolled"
    yield (
        f"They learn of it once {when}, and get one try at tracing you, until "
        f"{counted(attack.trail_weeks, 'week')} after it ends."
    )
    yield (
        f"A botch costs you a point of Periphery. From week {attack.backfires_from_week}, so does "
        "being out-rolled."
    )


@RULESET.topic("events")
def events(rules: Numbers) -> Iterator[str | Block]:
    """How Events move, and how they end."""
    yield (
        "An Event moves each week by its boosts' successes less its blocks', towards a goal of "
        f"{rules.events.goal} unless a storyteller sets another. No one sees who pushes."
    )
    yield (
        "One that succeeds by default must be held under its goal at its deadline. An unstoppable "
        f"one only slips, by a week for every {rules.events.blocks_per_week} net blocks."
    )
