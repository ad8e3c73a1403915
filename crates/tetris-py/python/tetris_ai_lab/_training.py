"""What `tetris evolve` and `tetris learn` do."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._native import Agent

if TYPE_CHECKING:
    from ._native import Cluster

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Generation:
    """One row of a run's history.csv."""

    number: int
    best: float
    mean: float
    validation: float | None
    kept: bool
    pieces: int
    stage: int


@dataclass(frozen=True)
class Run:
    """A run as it was when training ended. All of it is saved in ``folder``."""

    folder: Path
    history: list[Generation]
    agent: Agent | None
    """The kept brain; None until a generation has finished."""
    finished: bool


def train(
    recipe: PathLike = "genetic",
    *,
    out: PathLike | None = None,
    settings: Mapping[str, object] | None = None,
    **options: Any,
) -> Run:
    """Starts a run of a built-in recipe or a recipe file, in ``out`` or a fresh folder.

    ``settings`` are as for ``--set``, such as ``{"generations": 10, "optimizer.elites": 2}``.
    The options are:

    - ``callback``: gets each `Generation` once it is saved, and stops the run by returning True;
    - ``seconds``: stop at the first checkpoint after this long;
    - ``threads``: 0, the default, is all cores;
    - ``cluster``: a `tetris_ai_lab.ray.RayCluster` to play each generation's games on.
    """
    return _run(os.fspath(recipe), out, None, settings, **options)


def resume(
    folder: PathLike, *, settings: Mapping[str, object] | None = None, **options: Any
) -> Run:
    """Goes on with a run. Of its settings, only ``generations`` may change. See `train`."""
    return _run("", None, folder, settings, **options)


def _text(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _run(
    recipe: str,
    out: PathLike | None,
    resume: PathLike | None,
    settings: Mapping[str, object] | None,
    *,
    callback: Callable[[Generation], bool | None] | None = None,
    seconds: float | None = None,
    threads: int = 0,
    cluster: Cluster | None = None,
) -> Run:
    def report(*figures: Any) -> bool:
        return callback is not None and bool(callback(Generation(*figures)))

    changes = [(key, _text(value)) for key, value in (settings or {}).items()]
    folder, history, agent, finished = _native.train(
        (recipe, out, resume, changes), seconds, threads, (report, warnings.warn), cluster
    )
    return Run(Path(folder), [Generation(*figures) for figures in history], agent, finished)
