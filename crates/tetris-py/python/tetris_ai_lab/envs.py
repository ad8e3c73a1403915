"""Gymnasium environments. A loss terminates an episode, and a cap truncates it.

``reset(seed=s)`` starts the first game of ``tetris eval --seed s``, and each later ``reset()``
starts the next.
"""

from collections.abc import Sequence
from typing import Any

from ._base_envs import BaseEnv, BaseVectorEnv
from ._bots import BotLike
from ._guideline_games import GuidelineGames
from ._native import TetrisError
from ._nes_games import NesGames
from ._research_games import ResearchGames
from ._spaces import DT_FEATURES

__all__ = [
    "DT_FEATURES",
    "DuelEnv",
    "DuelVectorEnv",
    "FallingEnv",
    "FallingVectorEnv",
    "GuidelineEnv",
    "GuidelineVectorEnv",
    "NesEnv",
    "NesFramesEnv",
    "NesFramesVectorEnv",
    "NesVectorEnv",
    "PlacementEnv",
    "PlacementVectorEnv",
]


class PlacementEnv(BaseEnv):
    """The placement game. An action is ``orientation * width + x``; a masked one loses."""

    def __init__(
        self, features: Sequence[str] = DT_FEATURES, render_mode: str | None = None, **options: Any
    ) -> None:
        super().__init__(ResearchGames(None, features, **options), render_mode)


class FallingEnv(BaseEnv):
    """The falling game, a tick a step. Actions are wait, left, right, rotate, down and drop."""

    def __init__(self, gravity: int = 4, render_mode: str | None = None, **options: Any) -> None:
        super().__init__(ResearchGames(None, None, gravity=gravity, **options), render_mode)


class PlacementVectorEnv(BaseVectorEnv):
    """Many of `PlacementEnv`. A finished game restarts at the next step, ignoring its action."""

    def __init__(
        self,
        num_envs: int = 1,
        features: Sequence[str] = DT_FEATURES,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__(num_envs, ResearchGames(num_envs, features, **options), render_mode)


class FallingVectorEnv(BaseVectorEnv):
    """Many of `FallingEnv`. A finished game restarts at the next step, ignoring its action."""

    def __init__(
        self, num_envs: int = 1, gravity: int = 4, render_mode: str | None = None, **options: Any
    ) -> None:
        super().__init__(
            num_envs, ResearchGames(num_envs, None, gravity=gravity, **options), render_mode
        )


class GuidelineEnv(BaseEnv):
    """The guideline game, a piece a step.

    An action is ``((hold * 4 + facing) * 10 + x) * 22 + y``; a masked one loses.
    """

    def __init__(
        self, reward: str = "attack", render_mode: str | None = None, **options: Any
    ) -> None:
        super().__init__(GuidelineGames(None, reward, **options), render_mode)


class GuidelineVectorEnv(BaseVectorEnv):
    """Many of `GuidelineEnv`. A finished game restarts at the next step, ignoring its action."""

    def __init__(
        self,
        num_envs: int = 1,
        reward: str = "attack",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__(num_envs, GuidelineGames(num_envs, reward, **options), render_mode)

    def call(self, name: str) -> tuple[Any, ...]:
        """``action_masks`` or ``render`` for each game, as Gymnasium's own vectors give them."""
        return tuple(getattr(self, name)())


class DuelEnv(BaseEnv):
    """A duel of the guideline game against ``opponent``, with the actions of `GuidelineEnv`."""

    def __init__(
        self,
        opponent: BotLike = "dt-20",
        reward: str = "wins",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if opponent is None:
            raise TetrisError("to play both sides, use make_vec or tetris_ai_lab.duel_v0")
        games = GuidelineGames(None, reward, is_duel=True, opponent=opponent, **options)
        super().__init__(games, render_mode)


class DuelVectorEnv(BaseVectorEnv):
    """Many of `DuelEnv`. A finished duel restarts at the next step, ignoring its action.

    With ``opponent=None`` you play both sides. Observations, actions and rewards then have a second
    dimension, for the side.
    """

    def __init__(
        self,
        num_envs: int = 1,
        opponent: BotLike | None = "dt-20",
        reward: str = "wins",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        games = GuidelineGames(num_envs, reward, is_duel=True, opponent=opponent, **options)
        super().__init__(num_envs, games, render_mode)


class NesEnv(BaseEnv):
    """NES Tetris by placements, within the limits of ``taps`` and ``reaction``.

    An action is ``(turns * 10 + x) * 20 + y``; a masked one loses. A piece takes up to two steps:
    one to aim while the next piece is hidden, and one to adjust once it is shown.
    """

    def __init__(
        self,
        reward: str = "score",
        afterstates: bool = False,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__(NesGames(None, reward, False, afterstates, **options), render_mode)


class NesVectorEnv(BaseVectorEnv):
    """Many of `NesEnv`. A finished game restarts at the next step, ignoring its action."""

    def __init__(
        self,
        num_envs: int = 1,
        reward: str = "score",
        afterstates: bool = False,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        games = NesGames(num_envs, reward, False, afterstates, **options)
        super().__init__(num_envs, games, render_mode)


class NesFramesEnv(BaseEnv):
    """NES Tetris, a frame a step.

    An action is the sum of the buttons that are held: left 1, right 2, down 4, A 8 and B 16.
    """

    def __init__(
        self, reward: str = "score", render_mode: str | None = None, **options: Any
    ) -> None:
        super().__init__(NesGames(None, reward, True, False, **options), render_mode)


class NesFramesVectorEnv(BaseVectorEnv):
    """Many of `NesFramesEnv`. A finished game restarts at the next step, ignoring its action."""

    def __init__(
        self,
        num_envs: int = 1,
        reward: str = "score",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__(num_envs, NesGames(num_envs, reward, True, False, **options), render_mode)
