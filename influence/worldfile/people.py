"""The characters themselves: who they are, whether they are in play, and whose alts."""

from influence.characters.models import Character
from influence.core.actor import Role
from influence.cycles.windows.models import Peek
from influence.errors import Refusal
from influence.text.names import fold
from influence.worldfile import dates, matching
from influence.worldfile.job import Job, given
from influence.worldfile.survey import Survey, filled


def store(job: Job) -> None:
    people = job.file.document.characters
    job.people = rows = matching.matched(job.file.document, job.faults)
    job.faults.stop_if_any()
    new = [Character(name=name, key=fold(name)) for name in people if name not in rows]
    for row in Character.objects.bulk_create(new):
        rows[row.name] = row
        job.changed(row.name, ["new"])
    for name, entry in people.items():
        job.update(rows[name], name, given(npc=entry.npc, secret=entry.secret, status=entry.status))
        if rows[name].secret and not rows[name].npc:
            job.faults.note(f"characters/{name}", ["only an NPC can be secret. Add npc: true."])
        with job.faults.at(f"characters/{name}/away_until"):
            back = dates.read_end(entry.away_until, job.file.rules.zone)
            job.update(rows[name], name, given(away_until=back))
        if entry.alt_of:
            with job.faults.at(f"characters/{name}/alt_of"):
                _declare(job, name, job.named(entry.alt_of))
        if entry.has_read_orders and job.cycle:
            _, is_new = Peek.objects.get_or_create(cycle=job.cycle, character=rows[name])
            job.changes += [f"{name}: has read orders"] * is_new


def describe(survey: Survey) -> None:
    """A file holds no accounts, so a storyteller's other characters become their declared alts."""
    first_of: dict[int | None, Character] = {}
    for row in sorted(survey.characters, key=lambda row: row.pk):
        if row.account_id and not row.npc and row.status != Character.Status.RETIRED:
            first_of.setdefault(row.account_id, row)
    staff = {row.account_id for row in survey.characters if row.last_role >= Role.STORYTELLER}
    peeked = set(Peek.objects.filter(cycle=survey.cycle or 0).values_list("character", flat=True))
    for row in survey.characters:
        status = row.status != Character.Status.ACTIVE and str(row.status)
        shared = row.account_id if row.account_id in staff and not row.npc else None
        players = (first_of.get(account, row) for account in (row.declared_account_id, shared))
        owner, *others = [survey.name(p.pk) for p in dict.fromkeys(players) if p != row] or [""]
        survey.left_out += [f"That {row.name} is also {other}'s own" for other in others]
        if row.away_until and row.away_until > survey.now:
            survey.entry(row.pk)["away_until"] = dates.written_end(row.away_until, survey.zone)
        survey.entry(row.pk).update(
            filled(
                npc=row.npc,
                secret=row.secret,
                status=status,
                alt_of=owner,
                has_read_orders=row.pk in peeked,
            )
        )


def _declare(job: Job, name: str, player: Character) -> None:
    if player.account_id is None:
        raise Refusal(f"{player.name} has not logged in yet. Ask them to, then import again.")
    if job.people[name].account_id != player.account_id:
        job.update(job.people[name], name, {"declared_account_id": player.account_id})
