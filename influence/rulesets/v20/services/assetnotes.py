"""A note in an asset category is that asset's record."""

from collections.abc import Sequence
from dataclasses import replace

from influence.characters import players
from influence.characters import services as characters
from influence.core.actor import Actor
from influence.core.commits import afterwards
from influence.cycles.results import Lapse
from influence.cycles.windows.models import Order
from influence.cycles.windows.recusal import conflicts, visibility
from influence.cycles.windows.services import cycles, items
from influence.errors import Refusal
from influence.notes.models import Note
from influence.notes.services.kinds import NoteKind
from influence.rulesets.v20.models import AssetDB
from influence.rulesets.v20.reading import assetnotes
from influence.rulesets.v20.rules import holdings, retainers, spelling
from influence.rulesets.v20.rules.tables import Kind
from influence.rulesets.v20.rules.world import Asset, World
from influence.rulesets.v20.screens import assets as screens
from influence.rulesets.v20.services import assets, loading, renaming
from influence.text.marks import mention
from influence.text.screens import Block, Text, bullet, hint


class AssetNotes(NoteKind):
    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.category = assetnotes.CATEGORIES[kind]
        self.synonyms: Sequence[str] = [
            word.title()
            for word, meant in spelling.KIND_WORDS.items()
            if meant == kind and word not in ("squad", "ghoul")
        ]

    def resembles(self, note: Note, text: str) -> bool:
        heading = f"{note.category} {note.title}"
        return self.kind in assetnotes.likely_kinds(heading, text, loading.rules())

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
        _check_no_conflict(actor, note)
        world, asset, faults, _ = self._read(actor, note, text)
        if faults := faults or list(holdings.slot_faults(world, asset)):
            raise Refusal(f"{world.full_name(asset)} cannot be approved as it stands.", faults)
        row = AssetDB.objects.get(pk=self._save(note, asset, AssetDB.APPROVED))
        afterwards(row.at_approved)
        in_force = Text(f"In force: {screens.in_a_line(world, asset)}.")
        return [in_force, *_reopen_lapsed(actor, note, str(row.pk))]

    def unapproved(self, actor: Actor, note: Note) -> Sequence[Block]:
        _check_no_conflict(actor, note)
        AssetDB.objects.filter(db_note=note).update(db_status=AssetDB.PENDING)
        return [Text(f"{note.title}'s orders count only if it is approved again before the roll.")]

    def deleting(self, actor: Actor, note: Note) -> Sequence[Block]:
        _check_no_conflict(actor, note)
        # A destroyed asset keeps its row, and so its hold on the slot, until its time is up.
        if not self.is_spent(actor, note):
            AssetDB.objects.filter(db_note=note).update(db_status=AssetDB.GONE)
        if not note.source:  # the game's own note may come back, and bring its asset with it
            AssetDB.objects.filter(db_note=note).update(db_note=None)
        return []

    def renamed(self, actor: Actor, note: Note) -> None:
        _check_no_conflict(actor, note)
        world = loading.holdings(note.character_id, actor.now)
        if asset := world.assets.get(str(self._row_id(note))):
            if faults := list(holdings.name_faults(world, replace(asset, name=note.title))):
                raise Refusal(f"{asset.name} keeps its name.", faults)
            AssetDB.objects.filter(db_note=note).update(db_key=note.title)
            orders = Order.objects.filter(character_id=note.character_id, asset_name=asset.name)
            unrolled = [cycle.number for cycle in cycles.unpublished() if not cycle.is_rolled]
            ids = list(orders.filter(cycle_id__in=unrolled).values_list("pk", flat=True))
            if Order.objects.filter(pk__in=ids).update(asset_name=note.title):
                renaming.describe_again(list(Order.objects.filter(pk__in=ids)))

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
                f"name; {mention('+assets')} says when the slot reopens."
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
    given = lapsed.filter(lapsed=Lapse.UNAPPROVED).values_list("pk", "given")
    waiting = Order.objects.filter(pk__in=[pk for pk, order in given if order["asset"] == asset])
    if not waiting.update(seen=False):
        return []
    return [
        hint(
            "Its order lapsed while it waited. To let that count: "
            f"{mention(f'+cycle/rule {item.address}=clear')}"
        )
        for item in items.of(visibility.of(actor), waiting, drafts[0])
    ]


def _check_no_conflict(actor: Actor, note: Note) -> None:
    if actor.is_storyteller and note.character_id not in players.own_ids(actor):
        conflicts.about_to_change(actor, characters.numbered(note.character_id)[0])


KINDS = [AssetNotes(kind) for kind in assetnotes.CATEGORIES]
