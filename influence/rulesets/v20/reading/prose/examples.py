"""Files of labelled actions. docs/reading.md gives their format."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from influence.errors import Refusal
from influence.rulesets.v20.reading.prose import features, words
from influence.rulesets.v20.reading.prose.features import Text
from influence.rulesets.v20.reading.prose.meaning import CHAT, UNREAD
from influence.rulesets.v20.rules.actions import ACTIONS
from influence.rulesets.v20.rules.world import Target
from influence.text.words import listed

MASK = re.compile(r"\b(ME|AGENT|PERSON|ORG|PLACE|HOME|THEIRASSET|MYASSET)[2-9]?\b")
NOTHING = "-"
AS_TYPED = "="

_KINDS = (*ACTIONS, UNREAD, CHAT)
_FINGERPRINT_EVERY = 40


class Example(NamedTuple):
    action: str
    target: str
    place: str
    force: str
    text: str

    def masked(self) -> Text:
        found = [
            words.Name(*mask.span(), mask[1], (Target("unplaced", mask[0], mask[0]),))
            for mask in MASK.finditer(self.text)
        ]
        return Text(words.masked(words.split(self.text), found))


def shipped() -> list[Path]:
    """One file for each writer."""
    return sorted(Path(__file__).with_name("corpus").glob("*.tsv"))


def read(path: Path) -> list[Example]:
    examples = []
    faults: list[str] = []
    for where, cells in rows(path, Example._fields):
        examples.append(example := Example(*cells))
        faults += (f"{where}: {fault}" for fault in _faults(example))
    if faults:
        raise Refusal(f"{path} has faulty examples.", faults)
    return examples


def rows(path: Path, columns: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """The cells of each line, and where it is. Blank lines and # comments are skipped."""
    try:
        lines = path.read_text("utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise Refusal(f"{path} cannot be read as UTF-8 text: {error}") from None
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.startswith("#"):
            where, cells = f"{path.name}, line {number}", line.split("\t")
            if len(cells) != len(columns):
                raise Refusal(f"{where} needs {listed(columns)}, with a tab between each.")
            cells = [cell.strip() for cell in cells]
            if cells[columns.index("action")] not in _KINDS:
                raise Refusal(f"{where}: the action must be {listed(_KINDS, 'or')}.")
            yield where, cells


def _faults(example: Example) -> Iterator[str]:
    masks = {NOTHING, *(mask[0] for mask in MASK.finditer(example.text))}
    for label, unsaid in ((example.target, "ME"), (example.place, "HOME")):
        typed = label.startswith(AS_TYPED) and label[1:].lower() in example.text.lower()
        if not typed and label not in (*masks, unsaid):
            yield f'"{label}" is neither a mask in the text, nor = and words from it, nor -.'
    if example.force not in (NOTHING, "lethal"):
        yield "the force must be lethal or -."


def fingerprint() -> str:
    """It changes when the shipped examples, or the features of a sample of them, do."""
    examples = [example for path in shipped() for example in read(path)]
    digest = hashlib.sha256(repr(examples).encode())
    for example in examples[::_FINGERPRINT_EVERY]:
        text = example.masked()
        seen = [features.of_action(text), *(aim.features for aim in features.aims(text))]
        digest.update(repr([sorted(each) for each in seen]).encode())
    return digest.hexdigest()
