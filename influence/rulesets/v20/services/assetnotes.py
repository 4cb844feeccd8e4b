"""A note in an asset category is that asset's record."""

from collections.abc import Sequence
from dataclasses import replace

from influence import config
from influence.actor import Actor
from influence.characters import players
from influence.characters import services as characters
from influence.commits import afterwards
from influence.cycles.models import Order
from influence.cycles.results import UNAPPROVED
from influence.cycles.services import cycles, items, sight, swaying
from influence.errors import Refusal
from influence.notes.models import Note
from influence.rulesets.v20.models import AssetDB
from influence.rulesets.v20.rules import assetnotes, holdings, notefields, retainers, spelling
from influence.rulesets.v20.rules.tables import Kind
from influence.rulesets.v20.rules.world import Asset, World
from influence.rulesets.v20.screens import assets as screens
from influence.rulesets.v20.services import assets, loading
from influence.text.screens import Block, Text, bullet, hint


class AssetNotes:
    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.category = assetnotes.CATEGORIES[kind]
        self.synonyms: Sequence[str] = [
            word.title()
            for word, meant in spelling.KIND_WORDS.items()
            if meant == kind and word not in ("squad", "ghoul")
        ]

    def is_in_use(self) -> bool:
        return config.has_windows()

    def resembles(self, note: Note, text: str) -> bool:
        return self.kind in notefields.likely_kinds(f"{note.category} {note.title}", text)

    def faults(self, actor: Actor, note: Note, text: str) -> Sequence[str]:
        try:
            world, asset, faults, _ = self._read(actor, note, text)
        except Refusal as refusal:
            return [refusal.message]
        return faults or list(holdings.slot_faults(world, asset))

    def read_as(self, actor: Actor, note: Note, text: str) -> Sequence[Block]:
        try:
            world, asset, faults, _ = self._read(actor, note, text)
        except Refusal as refusal:
            return _to_mend([refusal.message])
        faults = faults or list(holdings.slot_faults(world, asset))
        return _to_mend(faults) if faults else [_reading(world, asset)]

    def written(self, actor: Actor, note: Note, text: str) -> Sequence[Block]:
        """A faulty note is saved all the same, so that nothing typed is lost."""
        world, asset, faults, remarks = self._read(actor, note, text)
        placing = [] if faults else list(holdings.slot_faults(world, asset))
        if not faults and asset.state == "pending":
            self._save(note, asset, AssetDB.PENDING)
        blocks: list[Block] = [] if faults else [_reading(world, asset)]
        blocks += map(hint, remarks)
        if faults or placing:
            blocks.append(Text("It is saved, but cannot be approved until this is mended:", "warn"))
            blocks += map(bullet, [*faults, *placing])
        return blocks

    def approved(self, actor: Actor, note: Note, text: str) -> Sequence[Block]:
        _check_sway(actor, note)
        world, asset, faults, _ = self._read(actor, note, text)
        if faults := faults or list(holdings.slot_faults(world, asset)):
            raise Refusal(f"{world.full_name(asset)} cannot be approved as it stands.", faults)
        row = AssetDB.objects.get(pk=self._save(note, asset, AssetDB.APPROVED))
        afterwards(row.at_approved)
        in_force = Text(f"In force: {screens.in_a_line(world, asset)}.")
        return [in_force, *_reopen_lapsed(actor, note, str(row.pk))]

    def unapproved(self, actor: Actor, note: Note) -> Sequence[Block]:
        _check_sway(actor, note)
        AssetDB.objects.filter(db_note=note).update(db_status=AssetDB.PENDING)
        return [Text(f"{note.title}'s orders count only if it is approved again before the roll.")]

    def deleting(self, actor: Actor, note: Note) -> Sequence[Block]:
        _check_sway(actor, note)
        # A destroyed asset keeps its row, and so its hold on the slot, until its time is up.
        if not self.is_spent(actor, note):
            AssetDB.objects.filter(db_note=note).update(db_status=AssetDB.GONE)
        return []

    def is_spent(self, actor: Actor, note: Note) -> bool:
        harm = loading.harm_at(actor.now, note.character_id)
        return harm.get(self._row_id(note) or 0, ("ready",))[0] in ("destroyed", "gone")

    def _read(
        self, actor: Actor, note: Note, text: str
    ) -> tuple[World, Asset, list[str], Sequence[str]]:
        """The faults leave out the slot, which the sheet may yet be raised to provide."""
        world = loading.holdings(note.character_id, actor.now)
        old = world.assets.get(str(self._row_id(note)))
        if old and old.state in ("destroyed", "gone"):
            raise Refusal(
                f"{old.name} was destroyed, and no edit brings it back. Write a note under a new "
                "name; +assets says when the slot reopens."
            )
        blank = Asset(
            old.id if old else "",
            str(note.character_id),
            note.title,
            self.kind,
            old.level if old else 0,
        )
        reading = assetnotes.read_note(world, blank, text)
        asset = replace(reading.asset, state=old.state if old else "pending")
        faults = list(reading.faults)
        if not faults:
            faults = list(holdings.record_faults(world, asset))
        if not faults and self.kind == "retainer":
            faults = list(retainers.build_faults(asset, world.characters[asset.owner], world.rules))
        return world, asset, faults, reading.remarks

    def _row_id(self, note: Note) -> int | None:
        found: int | None = (
            AssetDB.objects.filter(db_note=note).values_list("pk", flat=True).first()
        )
        return found

    def _save(self, note: Note, asset: Asset, status: str) -> int:
        if asset.id:
            AssetDB.objects.filter(pk=int(asset.id)).update(
                db_status=status, **assets.columns(asset)
            )
            return int(asset.id)
        (row,) = AssetDB.objects.bulk_create(
            [assets.new_row(asset, db_note=note, db_status=status)]
        )
        return int(row.pk)


def _reading(world: World, asset: Asset) -> Text:
    return Text(f"Read as: {screens.in_a_line(world, asset)}.")


def _to_mend(faults: Sequence[str]) -> list[Block]:
    return [Text("It cannot be approved until this is mended:", "warn"), *map(bullet, faults)]


def _reopen_lapsed(actor: Actor, note: Note, asset: str) -> list[Block]:
    """Puts back in the queue any order of a draft that lapsed for want of this approval."""
    drafts = [cycle.number for cycle in cycles.unpublished() if cycle.is_rolled]
    lapsed = Order.objects.filter(cycle_id__in=drafts, character_id=note.character_id)
    given = lapsed.filter(lapsed=UNAPPROVED).values_list("pk", "given")
    waiting = Order.objects.filter(pk__in=[pk for pk, order in given if order["asset"] == asset])
    if not waiting.update(seen=False):
        return []
    return [
        hint(
            f"Its order lapsed while it waited. To let that count: +cycle/rule {item.address}=clear"
        )
        for item in items.of(sight.of(actor), waiting, drafts[0])
    ]


def _check_sway(actor: Actor, note: Note) -> None:
    if actor.is_storyteller and note.character_id not in players.own_ids(actor):
        swaying.about_to_change(actor, characters.numbered(note.character_id)[0])


KINDS = [AssetNotes(kind) for kind in assetnotes.CATEGORIES]
