"""What `tetris solve` does."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from . import _native
from ._native import TetrisError
from ._training import PathLike


@dataclass(frozen=True)
class Solution:
    """The best game of a search. Its folder has it too, as ``best.txt``."""

    folder: Path
    lines: int
    pieces: int
    moves: str
    replay: str | None
    """A HATETRIS replay or a fumen; None on a board that a fumen cannot hold."""
    width: int
    """The width of the beam that found it."""
    finished: bool
    """False if time ran out, so that the search can be resumed."""


def solve(
    agent: PathLike | None = None,
    *,
    out: PathLike | None = None,
    resume: PathLike | None = None,
    width: int | None = None,
    seconds: float | None = None,
    memory: int | None = None,
    max_pieces: int | None = None,
    restarts: bool = False,
    threads: int = 0,
    **options: object,
) -> Solution:
    """Searches a game without chance for the most lines, in ``out`` or a fresh folder.

    ``options`` name the game, such as ``game="hatetris"`` or ``pieces="fixed:IOLJ"``. Without a
    ``width`` the beam widens until ``seconds`` have passed, which by default are 60. With
    ``restarts``, beams also start from good positions of the best game, and a ``width`` is only
    the first. ``resume`` goes on with the search in a folder.
    """
    if resume is not None and (agent is not None or out is not None):
        raise TetrisError("a resumed search keeps its agent and its folder; leave those out")
    names = {"game": "variant"}
    request = {
        "agent": None if agent is None else os.fspath(agent),
        "options": [(names.get(name, name), str(value)) for name, value in options.items()],
        "out": out,
        "resume": resume,
        "width": width,
        "memory": memory,
        "max_pieces": max_pieces,
        "restarts": restarts,
    }
    return Solution(**_native.solve(request, seconds, threads))
