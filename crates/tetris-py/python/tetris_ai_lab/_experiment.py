"""What `tetris experiment` does."""

from __future__ import annotations

import hashlib
import inspect
import uuid
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._players import Contestant, contestant, found
from ._training import PathLike

if TYPE_CHECKING:
    from ._native import Cluster


class Verdict(NamedTuple):
    """How two variants compare, with each run as one sample."""

    higher: str
    lower: str
    p: float
    different: bool


@dataclass(frozen=True)
class Findings:
    """An experiment's results. Its tables, chart and report are in ``folder``."""

    folder: Path
    table: str
    scores: dict[str, list[float]]
    """For each variant, the score of each seed's kept brain."""
    verdicts: list[Verdict]


def _fingerprint(method: Callable[[int], Any]) -> str:
    """Its helpers and constants matter too, so the whole file that defines it counts."""
    try:
        source = Path(inspect.getfile(method)).read_bytes()
        return hashlib.sha256(source + method.__qualname__.encode()).hexdigest()
    except (OSError, TypeError):
        # Nothing shows that it is unchanged, so no stored result may pass for its own.
        return uuid.uuid4().hex


def _trainer(method: Callable[[int], Any]) -> Callable[..., Iterator[tuple[int, Contestant]]]:
    def train(seed: int, played: _native.Game) -> Iterator[tuple[int, Contestant]]:
        made = method(seed)
        for pieces, player in made if isinstance(made, Iterator) else [(0, made)]:
            yield pieces, contestant(found(player), played)

    return train


def experiment(
    file: PathLike | None = None,
    *,
    out: PathLike,
    threads: int = 0,
    cluster: Cluster | None = None,
    methods: Mapping[str, Callable[[int], Any]] | None = None,
) -> Findings:
    """Runs the experiment of ``file`` in the folder ``out``. Without a file, it goes on there.

    Each of your own ``methods`` is called with each seed. It returns a player or, for a learning
    curve, yields the pieces that it has played so far with its player at that point.
    """
    own = [(name, _fingerprint(each), _trainer(each)) for name, each in (methods or {}).items()]
    table, scores, verdicts = _native.experiment(file, out, threads, cluster, own)
    return Findings(Path(out), table, dict(scores), [Verdict(*each) for each in verdicts])
