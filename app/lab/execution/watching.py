"""Finds out when a game first reads each face. Until then, no change to that face can alter the game."""

from typing import Any

from app.lab.arms import with_faces
from rules.effects.runtime.index import AbilityIndex
from rules.effects.runtime.set_lines import set_lines_of
from rules.kernel.cards.faces import Face
from rules.kernel.match.config import MatchConfig
from rules.kernel.table.table import Table

MAX_WATCHED_FACES = 1_000


class _UnreadFace(Face):
    """A face that turns into a plain one when anything but its key or type is read, and so costs no more."""

    __slots__ = ()


def _first_read(name: str) -> property:
    def read(face: Any) -> Any:
        face.__class__ = Face
        return getattr(face, name)

    return property(read)


for _name in set(Face.__slots__) - {"key", "type"}:
    setattr(_UnreadFace, _name, _first_read(_name))


def _copied(face: Face) -> Face:
    copy = Face.__new__(Face)
    for name in Face.__slots__:
        setattr(copy, name, getattr(face, name))
    return copy


class Watch:
    """One game's `config`, whose faces note being read, and the `choices` that are made in it.

    Its faces and its set are new objects, so that nothing cached in an earlier game hides a read.
    `read` has, for each face that was, how many choices had been made and carried out before.
    """

    def __init__(self, config: MatchConfig) -> None:
        self._unread = [_copied(face) for face in config.cards.faces.values()]
        cards = with_faces(config.cards, config.cards.rows, self._unread)
        self.config = MatchConfig(config.ruleset, cards, config.setup)
        self.choices: list[int] = []
        self.read: dict[str, int] = {}
        # The engine indexes a whole set's names, and its lines that are tracked or work out of play.
        cards.named("")
        set_lines_of(self.config)
        AbilityIndex(Table(self.config, self.config.empty_state(b"")))
        for face in self._unread:
            face.__class__ = _UnreadFace

    def note_reads(self) -> None:
        """Date what has been read since the last call. Call it before each choice, and at the end."""
        if Face in map(type, self._unread):
            before = max(0, len(self.choices) - 1)
            self.read |= {face.key: before for face in self._unread if type(face) is Face}
            self._unread = [face for face in self._unread if type(face) is not Face]
