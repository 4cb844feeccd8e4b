"""What storytellers have written for the open cycle's reports and news."""

from influence.cycles.windows.models import Addendum
from influence.worldfile.job import Job
from influence.worldfile.survey import Survey, filled


def store(job: Job) -> None:
    if (cycle := job.cycle) is None:
        return
    present = set(Addendum.objects.filter(cycle=cycle).values_list("reader_id", "text"))
    for number, entry in enumerate(job.file.document.entries, 1):
        with job.faults.at(f"entries/{number}"):
            reader = job.named(entry.to) if entry.to else None
            if (reader.pk if reader else None, entry.text) not in present:
                words = {"text": entry.text, "author_name": entry.by, "at": entry.at or job.now}
                Addendum.objects.create(cycle=cycle, reader=reader, **words)
                job.changed(f"{reader.name}'s report" if reader else "The news", ["an entry"])


def describe(survey: Survey) -> None:
    survey.document["entries"] = [
        filled(to=row.reader_id and survey.name(row.reader_id), **survey.words(row))
        for row in Addendum.objects.filter(cycle=survey.cycle or 0).order_by("pk")
    ]
