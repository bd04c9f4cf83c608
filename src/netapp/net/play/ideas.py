"""The one-line idea of a tiling or of wrap, which is shown the first time that it is met."""

from netapp.i18n import _
from netapp.net import names
from netapp.net.board.scene import NOTHING
from netapp.net.play.reasons import Remark
from netapp.store.documents import Document, checked
from netapp.store.store import Store
from netcore import Board

_SEEN = Document(
    "net/ideas-seen",
    lambda content: [checked(idea, str) for idea in content],
    merge=lambda ours, theirs: sorted({*ours, *theirs}),
)


class Ideas:
    """Those of one board that the player had not seen when it was opened."""

    def __init__(self, store: Store, board: Board) -> None:
        self._store, self._seen = store, _SEEN.read(store) or []
        features = [board.tiling, "wrap"] if board.wrap else [board.tiling]
        self._new = [name for name in features if name not in (*self._seen, "square")]

    def remarks(self) -> list[Remark]:
        footnotes = {"wrap": _("Two fingers scroll the board.")}
        return [
            Remark(*names.idea(name), NOTHING, None, footnote=footnotes.get(name, ""))
            for name in self._new
        ]

    def note_shown(self, remark: Remark) -> None:
        """A chapter of the journey may tell an idea itself, and that counts too."""
        for name in self._new:
            if name not in self._seen and names.idea(name)[1] == remark.text:
                self._seen.append(name)
                _SEEN.write(self._store, self._seen)

    def put_away(self) -> None:
        """The player has made a move, and so has read whatever was shown."""
        self._new = [name for name in self._new if name not in self._seen]
