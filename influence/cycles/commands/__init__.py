"""The two commands that every ruleset shares. Each module here adds its switches to them."""

from influence.dispatch import Command

INFLUENCE = Command(
    "+influence",
    "Give your assets their orders for the cycle, submit them, and read what came of them.",
    aliases=("+inf",),
)
CYCLE = Command(
    "+cycle",
    "Orders are taken in windows. Each is rolled all at once after its deadline, and its "
    "reports are published together.",
    aliases=("+cycles",),
)
