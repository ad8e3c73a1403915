"""Players that are written in Python."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import TetrisError
from ._spaces import DT_FEATURES, Observation, wanted

Decide = Callable[[Observation], Any]


@dataclass(frozen=True)
class Policy:
    """A function as a player, with a say in what it is shown. A bare function gets the defaults.

    It is called with a batch of the environment's observations, and returns an action
    for each, or a score for each action of each. Its answer must depend on the batch's row alone.
    """

    function: Decide
    features: Sequence[str] = DT_FEATURES
    formulas: Mapping[str, str] = field(default_factory=dict)
    """Defines the names in ``features`` that are your own."""
    afterstates: bool = False
    """Whether it is also shown the board that each action leaves."""
    lookahead: bool = True
    """Whether its scores are searched through the previews. A path counts as its last move."""
    name: str = ""
    """What rankings and matches call it. By default, that is the name of its function."""

    def __post_init__(self) -> None:
        if not self.name:
            own = getattr(self.function, "__name__", type(self.function).__name__)
            object.__setattr__(self, "name", own)

    def _answer(self, batch: Observation) -> NDArray[Any]:
        shape = batch["action_mask"].shape
        given = self.function(batch)
        answer = np.asarray(given)
        if answer.shape == shape[:1] and answer.dtype.kind in "iu":
            return answer.astype(np.int64, copy=False)
        if answer.shape == shape and answer.dtype.kind in "fiub":
            return np.ascontiguousarray(answer, np.float32)
        raise TetrisError(
            f"a policy must return whole actions of shape {shape[:1]} or scores of shape {shape}, "
            f"not {type(given).__name__} of shape {answer.shape} and type {answer.dtype}"
        )

    def _player(self) -> _native.Policy:
        shown = wanted(self.features, self.formulas)
        return _native.Policy(self._answer, shown, self.afterstates, self.lookahead)
