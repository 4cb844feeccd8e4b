"""Damage on a Congregation track. The worst lies leftmost, so the last box holds the lightest."""

from dataclasses import replace

from influence.text.documents import Document

BASHING, LETHAL, AGGRAVATED = KINDS = ("bashing", "lethal", "aggravated")
FROZEN = "frozen"


class Track(Document):
    bashing: int = 0
    lethal: int = 0
    aggravated: int = 0
    frozen: int = 0  # how many of the lethal boxes, from the right

    @property
    def filled(self) -> int:
        return self.bashing + self.lethal + self.aggravated

    def is_legal(self, boxes: int) -> bool:
        counts_hold = min(self.bashing, self.aggravated) >= 0 and 0 <= self.frozen <= self.lethal
        return counts_hold and self.filled <= boxes

    def last_box(self, boxes: int) -> str | None:
        if self.filled < boxes:
            return None
        return FROZEN if self.frozen and not self.bashing else self._lightest

    @property
    def next_to_heal(self) -> str | None:
        return next((kind for kind in KINDS if self._healable(kind)), None)

    def hurt(self, kind: str, points: int, boxes: int) -> "Track":
        """Each point thaws a box. On a full track it worsens the lightest."""
        track = replace(self, frozen=max(0, self.frozen - points))
        for _ in range(points):
            if track.filled < boxes:
                track = track._with(kind, 1)
            elif (lightest := track._lightest) != AGGRAVATED:
                worse = LETHAL if lightest == BASHING and kind != AGGRAVATED else AGGRAVATED
                track = track._with(lightest, -1)._with(worse, 1)
        return track

    def healed(self, kind: str, points: int) -> "Track":
        return self._with(kind, -min(points, self._healable(kind)))

    def freeze(self, points: int) -> "Track":
        return replace(self, frozen=min(self.lethal, self.frozen + points))

    def fitted(self, boxes: int) -> "Track":
        """On a shorter track, what no longer fits rolls over."""
        if self.filled <= boxes:
            return self
        track = Track()
        for kind in reversed(KINDS):
            track = track.hurt(kind, getattr(self, kind), boxes)
        return track.freeze(self.frozen)

    def drawn(self, boxes: int) -> str:
        marks = "*" * self.aggravated + "X" * (self.lethal - self.frozen) + "~" * self.frozen
        row = "".join(f"[{mark}]" for mark in (marks + "/" * self.bashing).ljust(boxes, "_"))
        counts = [f"{getattr(self, kind)} {kind}" for kind in KINDS[::-1] if getattr(self, kind)]
        if self.frozen:
            counts.append(f"{self.frozen} frozen")
        return f"{row} {', '.join(counts) or 'unhurt'}"

    @property
    def _lightest(self) -> str:
        return next(kind for kind in KINDS if getattr(self, kind))

    def _healable(self, kind: str) -> int:
        return self.lethal - self.frozen if kind == LETHAL else getattr(self, kind)

    def _with(self, kind: str, more: int) -> "Track":
        track = replace(self, **{kind: getattr(self, kind) + more})
        return replace(track, frozen=min(track.frozen, track.lethal))
