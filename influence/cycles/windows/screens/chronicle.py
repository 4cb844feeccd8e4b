"""A character's story, and the results of a search."""

from collections.abc import Iterator, Sequence

from influence.cycles.windows.screens.desk import plot_notes, verdict
from influence.cycles.windows.services.chronicle import Chapter, Found, Story
from influence.cycles.windows.services.items import Item
from influence.text.marks import mention
from influence.text.screens import GAP, Block, Heading, Quote, Screen, Text, bullet, hint

_LEAD, _EXCERPT = 50, 200


def story(shown: Story) -> Screen:
    blocks = [block for chapter in shown.chapters for block in _chapter(chapter)]
    blocks = blocks or [Text("Nothing happened in these cycles, or none is published yet.")]
    if shown.plot_notes:
        blocks += [Heading("Plot notes"), *plot_notes(shown.plot_notes)]
    if shown.page < shown.pages:
        following = mention(f"+cycle/story {shown.name} {shown.page + 1}")
        blocks.append(hint(f"Page {shown.page} of {shown.pages}. Next: {following}"))
    return Screen(blocks, f"{shown.name}'s story")


def found(shown: Found) -> Screen:
    def excerpts(*texts: str | None) -> list[Block]:
        return [Quote(part, 2) for text in texts if (part := _excerpt(text or "", shown.words))]

    blocks: list[Block] = [Heading("Orders and answers")] * bool(shown.orders)
    for item, text, answer in shown.orders:
        blocks.append(bullet(f"{mention(f'+cycle/view {item.address}')}: {_outcome(item)}"))
        blocks += excerpts(text, answer)
    blocks += [Heading("Entries and news")] * bool(shown.entries)
    for entry in shown.entries:
        where = f"Told to {entry.reader.name}" if entry.reader else "News"
        blocks += [bullet(f"{where}, cycle {entry.cycle_id}"), *excerpts(entry.text)]
    blocks += [Heading("Plot notes")] * bool(shown.plot_notes)
    for plot in shown.plot_notes:
        blocks += [bullet(f"On {plot.label}, by {plot.author_name}"), *excerpts(plot.text)]
    blocks += [Heading("Characters' notes")] * bool(shown.notes)
    for note in shown.notes:
        address = mention(f"+note {note.character.name}/{note.label}")
        blocks.append(bullet(f"{address}: {note.title}"))
        blocks += excerpts(note.approved_text, note.pending_text)[:1]
    if shown.more:
        blocks += [GAP, hint("These are the newest matches. Add a word to find older ones.")]
    return Screen(blocks or [Text("Nothing holds all of those words.")], "Search")


def _chapter(chapter: Chapter) -> Iterator[Block]:
    yield Heading(f"Cycle {chapter.cycle}")
    for item, text, answer in chapter.did:
        yield bullet(_outcome(item))
        if text:
            yield Quote(text, 2)
        if answer and item.is_answered:
            yield from (Text("Answer:", "label", indent=2), Quote(answer, 2))
        for entry in chapter.told:
            if entry.order_id == item.pk:
                yield Text(f"Added by {entry.author_name}:", "label", indent=2)
                yield Quote(entry.text, 2)
    for item in chapter.suffered:
        yield bullet(f"By {item.owner}: {_outcome(item)}", "warn")
    shown = {deed.item.pk for deed in chapter.did}
    for entry in chapter.told:
        if entry.order_id not in shown:
            yield from (bullet(f"Told by {entry.author_name}:"), Quote(entry.text, 2))


def _outcome(item: Item) -> str:
    return "; ".join((f"{item.desk_summary}: {verdict(item).text}", *item.harm))


def _excerpt(text: str, words: Sequence[str]) -> str:
    """The part of a text around its first match, or nothing if it has none."""
    text = " ".join(text.split())
    places = [at for word in words if (at := text.lower().find(word.lower())) >= 0]
    if not places:
        return ""
    start = text.rfind(" ", 0, max(0, min(places) - _LEAD)) + 1
    start = max(start, min(places) - 2 * _LEAD)
    end = start + _EXCERPT
    return "..." * bool(start) + text[start:end] + "..." * (end < len(text))
