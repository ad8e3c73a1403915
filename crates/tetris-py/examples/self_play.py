"""Learns to duel by self-play, starting from weights of zero.

In each duel one side adds some noise to the weights, and the other side subtracts it. The weights
then move toward the winners.
"""

import gymnasium
import numpy as np
from numpy.typing import NDArray

import tetris_ai_lab as tetris

FEATURES = ["holes", "bumpiness", "landing-height", "row-transitions", "attack"]
DUELS = 32


def policy_of(weights: NDArray[np.float64]) -> tetris.Policy:
    return tetris.Policy(lambda batch: batch["features"] @ weights, features=FEATURES)


def play(sides: NDArray[np.float64], seed: int) -> NDArray[np.float64]:
    """For each duel, 1 if its first side wins, -1 if the second does, and 0 for a draw."""
    seen, _ = envs.reset(seed=seed)
    results, is_over = np.zeros(DUELS), np.zeros(DUELS, bool)
    while not is_over.all():
        scores = np.einsum("dsaf,dsf->dsa", seen["features"], sides)
        best = np.where(seen["actions"] >= 0, scores, -np.inf).argmax(axis=2, keepdims=True)
        actions = np.take_along_axis(seen["actions"], best, axis=2)[..., 0]
        seen, rewards, terminated, truncated, _ = envs.step(actions.clip(0))
        # A finished duel restarts by itself, and only its first game counts.
        results += np.where(is_over, 0, rewards[:, 0])
        is_over |= terminated | truncated
    return results


envs = gymnasium.make_vec(
    "TetrisLab/Duel-v0", DUELS, opponent=None, features=FEATURES, max_pieces=150
)
random = np.random.default_rng(0)
history = [np.zeros(len(FEATURES))]
for generation in range(8):
    weights = history[-1]
    noise = random.normal(size=(DUELS, len(FEATURES)))
    results = play(np.stack([weights + noise, weights - noise], axis=1), seed=generation * DUELS)
    history.append(weights + 2 * results @ noise / DUELS)

match = tetris.versus(policy_of(history[-1]), policy_of(history[1]), games=40, seed=1000)
print(f"{match.wins[0]} wins in {match.games} games against its first generation")
