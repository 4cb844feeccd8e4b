"""The storytellers' screens for secret NPCs and whole factions."""

from collections.abc import Mapping, Sequence

from influence.rulesets.v20.rules.wording import phrased
from influence.rulesets.v20.rules.world import Target
from influence.rulesets.v20.services.orders import Written
from influence.text.marks import mention
from influence.text.screens import Block, Screen, Table, Text, bullet, hint, reply
from influence.text.words import listed


def secrets(knowers: Mapping[Target, Sequence[str]]) -> Screen:
    rows = [
        (each.label, "NPC" if each.kind == "character" else "Organisation", listed(who) or "No one")
        for each, who in knowers.items()
    ]
    blocks: list[Block] = [Table(("Name", "What", "Known to"), rows)]
    if not rows:
        blocks = [Text("There are none."), hint(f"Make one: {mention('+npc/add <name>=secret')}")]
    return Screen(blocks, "Secret NPCs and organisations")


def revealed(name: str, readers: Sequence[str] = ()) -> Screen:
    if readers:
        return reply(f"{listed(readers)} can now name {name}, and will be told so.")
    return reply(f"{name} is now a public name. No one is told, but anyone can look it up.")


def hidden(name: str) -> Screen:
    return reply(f"{name} is now secret, except from its members and those with it in a dossier.")


def ordered(written: Sequence[Written], passed_over: Sequence[str] = ()) -> Screen:
    blocks: list[Block] = []
    for each in written:
        world, owner = each.outlook.world, each.outlook.me.name
        for order in each.orders:
            said = phrased(order, world.assets[order.asset].name)
            blocks.append(bullet(f"{owner} {order.number}: {said}"))
        blocks += [Text(remark, "warn", indent=2) for remark in each.remarks]
    blocks += [bullet(why, "warn") for why in passed_over]
    return reply(f"These now count in {written[0].outlook.book.cycle}:", *blocks)
