"""Assets and hires, with their harm."""

from dataclasses import replace
from typing import Any

from influence.rulesets.v20.importing import notes
from influence.rulesets.v20.importing.work import Job, Survey, asset_labels
from influence.rulesets.v20.models import AssetDB, DossierEntry, Harm
from influence.rulesets.v20.rules.world import Asset
from influence.rulesets.v20.rules.worldschema import AssetEntry
from influence.rulesets.v20.services import assets, loading
from influence.text.names import fold
from influence.worldfile import dates
from influence.worldfile.job import given
from influence.worldfile.survey import Entry, filled


def store(job: Job) -> None:
    present = list(AssetDB.objects.all())
    label = asset_labels(present)
    by_name = {(row.db_owner_id, fold(label[row.pk])): row for row in present}
    rows, new = {}, {}
    for asset in job.file.world.assets.values():
        owner = job.person(asset.owner)
        row = by_name.get((owner, fold(asset.name)))
        if row is None:
            row = new[asset.id] = assets.new_row(replace(asset, owner=str(owner)))
            row.__dict__.update(_standing(job, asset, row))
            job.changed(asset.id, ["new"])
        elif row.db_kind != asset.kind:
            fault = f"the game has a {row.db_kind} of that name. Delete its note, or rename this."
            job.faults.note(f"characters/{asset.owner}/assets/{asset.name}", [fault])
        else:
            _update(job, asset, row)
        rows[asset.id] = row
    AssetDB.objects.bulk_create(new.values())
    job.ids |= {("asset", name): row.pk for name, row in rows.items()}
    _harm(job)


def describe(survey: Survey, *, roster: bool = False) -> None:
    """A world file also keeps assets that are gone, while a note or a dossier names them."""
    harm = loading.harm_at(survey.now)
    clues = DossierEntry.in_force().values_list("clue", flat=True)
    remembered = {clue["subject"] for clue in clues if clue["kind"] == "asset"}
    for row in survey.assets:
        asset = survey.world.assets[str(row.pk)]
        if asset.state == "gone" and not (asset.id in remembered or row.db_note):
            continue
        if roster and asset.state in ("gone", "pending"):
            continue
        entry = _entry(asset, row)
        if row.pk in harm:
            state, until = harm[row.pk]
            key = "disabled_until" if state == "disabled" else "destroyed_until"
            entry[key] = dates.written_end(until, survey.zone)
        if asset.state == "gone" and (asset.hired or "destroyed_until" not in entry):
            entry["gone"] = True
        entry |= notes.shorthand(survey, asset, row, roster=roster)
        survey.entry(asset.owner).setdefault("assets", {})[asset.name] = entry


def _entry(asset: Asset, row: AssetDB) -> Entry:
    return {
        **filled(
            type=asset.kind,
            level=asset.level,
            area=asset.areas,
            expertise=asset.expertise,
            merits=dict(sorted(asset.merits.items())),
            stats=dict(sorted(asset.stats.items())),
            specialties=dict(sorted(asset.specialties.items())),
            sees_spirits=asset.sees_spirits,
            animal=asset.animal,
            hired=asset.hired,
            renews=row.db_renews,
        ),
        **given(ghoul_age=asset.ghoul_age),
        **({"approved": False} if row.db_status == AssetDB.PENDING else {}),
    }


def _entry_of(job: Job, asset: Asset) -> AssetEntry:
    return job.file.document.characters[asset.owner].assets[asset.name]


def _update(job: Job, asset: Asset, row: AssetDB) -> None:
    values = {**assets.columns(asset), "db_key": row.db_key, "db_sees_spirits": asset.sees_spirits}
    ended = job.cycle and row.db_hired_until is not None and row.db_hired_until < job.cycle.number
    if not (ended and _entry_of(job, asset).gone):
        values |= _standing(job, asset, row)
    if job.update(row, asset.id, values):
        job.revised.add(asset.id)


def _standing(job: Job, asset: Asset, row: AssetDB) -> dict[str, Any]:
    """Returns the columns that say whether the asset is in play, and until when."""
    entry = _entry_of(job, asset)
    cycle = job.cycle.number if job.cycle and asset.hired else None
    status = AssetDB.APPROVED if entry.approved else AssetDB.PENDING
    return {
        "db_status": AssetDB.GONE if entry.gone else status,
        "db_hired_from": cycle and (row.db_hired_from or cycle),
        "db_hired_until": cycle,
        **given(db_renews=entry.renews),
    }


def _harm(job: Job) -> None:
    """Harm that the file does not mention stays, so that importing again heals no one."""
    present = Harm.in_force()
    known = set(present.values_list("asset_id", "destroyed", "ends"))
    new = []
    for asset in job.file.world.assets.values():
        pk, destroyed = job.ids["asset", asset.id], bool(_entry_of(job, asset).destroyed_until)
        if asset.until and (pk, destroyed, asset.until) not in known:
            harm = {"destroyed": destroyed, "starts": job.now, "ends": asset.until}
            new.append(Harm(character_id=job.person(asset.owner), asset_id=pk, **harm))
            job.changed(asset.id, ["destroyed" if destroyed else "disabled"])
    outdated = present.filter(asset_id__in=[row.asset_id for row in new], destroyed=False)
    Harm.objects.filter(pk__in=outdated.values("pk")).update(reversed=True)
    Harm.objects.bulk_create(new)
