"""A position of the guideline game, which can be copied, asked for its placements and played on."""

import operator
from collections.abc import Mapping, Sequence
from functools import cached_property
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._game import check_counts, game, seed_of
from ._native import Game, TetrisError
from ._spaces import Observation, extras_of

BoardLike = str | PathLike[str] | ArrayLike | None


class Placements:
    """The legal moves of a `GameState`. Each array has a row for each, and is made on first use."""

    def __init__(self, native: _native.Placements) -> None:
        self._native = native

    def __len__(self) -> int:
        return len(self._native)

    @cached_property
    def pieces(self) -> NDArray[np.int64]:
        """From 0 to 6, for I L J S Z O T."""
        return self._native.pieces()

    @cached_property
    def cells(self) -> NDArray[np.int64]:
        """Four pairs of x and y, counted from the left wall and the floor."""
        return self._native.cells()

    @cached_property
    def spins(self) -> NDArray[np.int64]:
        """0 for none, 1 for a mini and 2 for a full spin."""
        return self._native.spins()

    @cached_property
    def keys(self) -> list[str]:
        """The keys that lead there, as `tetris moves` writes them."""
        return self._native.keys()

    @cached_property
    def boards(self) -> NDArray[np.uint8]:
        """The board that it leaves once full rows have gone: 40 rows, top first."""
        return self._native.boards()

    @cached_property
    def lines(self) -> NDArray[np.int64]:
        return self._native.lines()

    @cached_property
    def attack(self) -> NDArray[np.int64]:
        return self._native.attack()

    @cached_property
    def actions(self) -> NDArray[np.int64]:
        """Its action in the environments, or -1 if it lies wholly above the visible rows."""
        return self._native.actions()

    def features(
        self, names: Sequence[str], formulas: Mapping[str, str] | None = None
    ) -> NDArray[np.float32]:
        """A column for each of the planner's features that is named, or for each formula."""
        return self._native.features(extras_of(names, formulas or {}, False)["features"])


class GameState:
    """One player's side of the guideline game.

    ``board`` is an array of up to 40 rows with the top one first, a drawing, a fumen, or the `Path`
    of a file. ``queue`` begins with the current piece, and later pieces are dealt from ``seed``.
    The other options are those of the game, such as ``rules`` and ``preview``.
    """

    def __init__(
        self,
        board: BoardLike = None,
        queue: str | None = None,
        hold: str | None = None,
        *,
        combo: int = 0,
        back_to_back: int = 0,
        incoming: int = 0,
        seed: int = 0,
        page: int = 1,
        **options: Any,
    ) -> None:
        streaks = {"combo": combo, "back_to_back": int(back_to_back), "incoming": incoming}
        check_counts(**streaks)
        start, cells = start_on(board, page, options)
        given = {"board": cells, "queue": queue, "hold": hold, "seed": seed_of(seed), **streaks}
        self._native = _native.State(start, given)

    @classmethod
    def _of(cls, native: _native.State) -> "GameState":
        state = object.__new__(cls)
        state._native = native
        return state

    def copy(self) -> "GameState":
        return self._of(self._native.copy())

    def __copy__(self) -> "GameState":
        return self.copy()

    def __deepcopy__(self, _: object) -> "GameState":
        return self.copy()

    def placements(self) -> Placements:
        """Those of the current piece, and then those of the piece that hold gives."""
        return Placements(self._native.placements())

    def play(self, index: int) -> int:
        """Plays the row ``index`` of `placements`, and returns its attack."""
        return self._native.play(operator.index(index))

    def receive(self, rows: int) -> None:
        """Lets an attack arrive. It waits, and is cancelled or rises as the rules say."""
        check_counts(rows=rows)
        self._native.receive(rows)

    def observe(
        self,
        features: Sequence[str] = (),
        formulas: Mapping[str, str] | None = None,
        afterstates: bool = False,
    ) -> Observation:
        """What the environments would show of it."""
        return self._native.observe(extras_of(features, formulas or {}, afterstates))

    def _index_of(self, action: int) -> int | None:
        """The placement that an action names. As in the environments, it has the best spin."""
        placements = self.placements()
        named = np.flatnonzero(placements.actions == action)
        return int(named[placements.spins[named].argmax()]) if len(named) else None

    @property
    def board(self) -> NDArray[np.uint8]:
        """40 rows, top first."""
        return self._native.board()

    @property
    def opponent_board(self) -> NDArray[np.uint8] | None:
        """Only the state that a bot is given in a duel has one."""
        return self._native.opponent_board()

    @property
    def queue(self) -> str:
        """The current piece, and then the previews."""
        return self._native.queue()

    @property
    def hold(self) -> str | None:
        return self._native.hold()

    @property
    def combo(self) -> int:
        """How many of the latest moves in a row have cleared."""
        return self._native.combo()

    @property
    def back_to_back(self) -> int:
        """How many of the latest clears in a row were of four rows or spins."""
        return self._native.back_to_back()

    @property
    def incoming(self) -> int:
        """The rows of garbage that wait."""
        return self._native.incoming()

    @property
    def loss(self) -> str | None:
        """Why the game is lost, if it is."""
        return self._native.loss()

    @property
    def totals(self) -> dict[str, int]:
        """What the environments give as ``info``."""
        return dict(self._native.totals())

    def __str__(self) -> str:
        rows = ["".join(".#"[cell] for cell in row) for row in self.board]
        while len(rows) > 1 and "#" not in rows[0]:
            rows.pop(0)
        return "\n".join([f"queue {self.queue}, hold {self.hold or 'empty'}", *rows])


def start_on(
    board: BoardLike, page: int, options: Mapping[str, Any]
) -> tuple[Game, NDArray[np.uint8] | None]:
    """The game that starts on ``board``. An array is returned beside it, since it is not parsed."""
    start = game(variant="guideline", **options)
    if isinstance(board, str):
        return start.starting_at_text(board, page), None
    if isinstance(board, PathLike):
        return start.starting_at(board, page), None
    if page != 1:
        raise TetrisError("page needs a fumen")
    if board is None:
        return start, None
    cells = np.asarray(board)
    if cells.ndim == 1 and cells.dtype.kind == "U":
        return start.starting_at_text("\n".join(cells), page), None
    if cells.ndim != 2 or cells.dtype.kind not in "biuf":
        raise TetrisError(
            f"a board has rows and columns of numbers, and this has the shape {cells.shape} "
            f"and the type {cells.dtype}"
        )
    return start, (cells != 0).astype(np.uint8)
