"""The schema of tables.yaml."""

from typing import Annotated, Literal

from influence.text.documents import Document, between, holding

Clock = Literal["day", "week", "month"]
Amount = Annotated[int, between(0, 100)]
Positive = Annotated[int, between(1, 1000)]
Dice = Annotated[int, between(-10, 10)]


class Founding(Document):
    players: Positive
    esotery: Positive
    attribute_dots: Amount
    most_in_an_attribute: Annotated[int, between(1, 10)]
    merit_dots: Amount
    coterie_dots: Amount
    homes: Annotated[tuple[str, ...], holding(1)]


class Level(Document):
    task_limit: Positive
    actions: Positive
    attribute: Annotated[int, between(1, 10)]
    regalia: Amount


class Healing(Document):
    bashing: Positive
    lethal: Positive
    aggravated: Positive


class Experience(Document):
    monthly: Amount
    attribute: Amount
    merit: Amount
    rite: Amount
    esotery: Amount
    lent_dots_last_days: Positive
    dedicated_days: Positive


class Numbers(Document):
    chapter: Clock
    story: Clock
    chronicle_days: Positive
    task_days: Positive
    schism_grace_days: Amount
    healing_days: Healing
    faith_breaks_at: Positive
    freeze_reach: Amount
    founding: Founding
    territories: tuple[str, ...] = ()
    esotery: Annotated[tuple[Level, ...], holding(1)]
    complexity_guide: str
    modifiers: dict[str, Annotated[tuple[Dice, ...], holding(1)]]
    experience: Experience

    def __post_init__(self) -> None:
        if self.founding.esotery > len(self.esotery):
            raise ValueError(f"founding/esotery: the esotery table ends at {len(self.esotery)}.")
        for word in self.modifiers:
            if not (word.isalpha() and word.islower()):
                raise ValueError(f"modifiers/{word}: name it with one word, in lower case.")

    def level(self, esotery: int) -> Level:
        return self.esotery[min(esotery, len(self.esotery)) - 1]
