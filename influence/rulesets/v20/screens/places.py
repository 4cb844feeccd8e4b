"""Places, and live scenes at them."""

from collections.abc import Sequence

from influence.cycles.results import Row, as_fields
from influence.rulesets.v20.rules import accounts, places, reports
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import Place
from influence.rulesets.v20.services.places import Survey
from influence.rulesets.v20.services.scenes import Played
from influence.text.marks import mention
from influence.text.screens import GAP, Block, Cell, Fields, Screen, Table, Text, hint
from influence.text.words import counted, listed


def listing(known: Sequence[tuple[Place, str]]) -> Screen:
    rows = [(each.name, "secret" if each.secret else "public", mine) for each, mine in known]
    blocks: list[Block] = (
        [Table(("Place", "Its name", "You are"), rows)]
        if rows
        else [Text("You know of no places yet.")]
    )
    return Screen(
        [
            *blocks,
            GAP,
            hint(
                f"{mention('+domain <place>')} shows one. {mention('+domain/orgs')} lists "
                "organisations."
            ),
        ],
        "Places",
    )


def survey(shown: Survey, rules: Rules) -> Screen:
    place = shown.place
    if place is None:
        guest = "You are a guest here: its guards let your assets pass, and you may guard it."
        return Screen(
            [
                Text(
                    guest
                    if shown.standing
                    else "You know its name, and whatever your dossier says of it."
                )
            ],
            shown.name,
        )
    owners = shown.owners or {}
    unspent = sum(owners.values()) - place.dots
    rows: list[tuple[str, Cell]] = [
        (
            "Owners",
            listed(f"{name} ({counted(dots, 'dot')})" for name, dots in owners.items()) or "None",
        ),
        ("Guests", listed(shown.guests) or "None"),
        ("Size", f"{place.size}: {places.extent(place.size, rules)}"),
        ("Countermeasures", f"{place.countermeasures}, added to an intruder's difficulty"),
        ("Vigilance", f"{place.vigilance}, taken from a watcher's difficulty"),
        ("Unspent", counted(unspent, "dot") if unspent > 0 else ""),
        ("Next dot", f"{places.next_dot_xp(sum(owners.values()), rules)} XP" if owners else ""),
        ("Rooms", listed(shown.rooms)),
        ("Name", "Secret" if place.secret else "Public"),
    ]
    if shown.guards is not None:
        rows += [("Guards", guard) for guard in shown.guards] or [
            ("Guards", "None, in live scenes")
        ]
    blocks: list[Block] = [Fields([row for row in rows if row[1]])]
    if place.vigilance and not shown.guards:
        blocks += [
            GAP,
            hint("Vigilance does nothing without a watcher: put an asset on monitor or secure."),
        ]
    return Screen(blocks, shown.name)


def scene(played: Played) -> Screen:
    world, result, party = played.world, played.scene, played.party
    attempt = result.attempt
    rows = [
        Row("Best pool", f"{attempt.actor.name}, {attempt.actor.hand}"),
        *accounts.contest_rows(attempt.contests),
    ]
    if not attempt.contests:
        rows = [Row("Guards", "None stood in the way.")]
    rows.append(
        Row("Result", "They get through.", "good")
        if result.passed
        else Row("Result", "They are stopped.", "bad")
    )
    rows += [
        Row("Harm", f"{world.full_name(world.assets[a])} is {harm}", "bad")
        for a, harm in result.harm.items()
    ]
    if result.wounds:
        rows.append(
            Row("Wounds", f"{reports.wounds(result.wounds)} each, to mark on their sheets", "bad")
        )
    rows += accounts.alert_rows(*accounts.alerted(world, attempt.alerts))
    closing = hint(
        "Only you see these dice. Those who noticed or were hurt have been told; narrate the rest."
    )
    return Screen([as_fields(rows), GAP, closing], f"{party.name} against {played.where}")
