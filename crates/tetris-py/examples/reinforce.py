"""Learns a softmax policy over placements by REINFORCE, on the Gymnasium environment."""

import gymnasium
import numpy as np

import tetris_ai_lab  # noqa: F401 (registers the environments)

env = gymnasium.make("TetrisLab/Placement-v0", size="10x10", max_pieces=300)
random, weights, played = np.random.default_rng(0), np.zeros(9), []
for episode in range(400):
    seen, _ = env.reset(seed=episode)
    gradient, trace, lines, over = np.zeros(9), np.zeros(9), 0.0, False
    while not over:
        actions = np.flatnonzero(seen["action_mask"])
        features = seen["features"][actions]
        odds = np.exp(features @ weights - (features @ weights).max())
        odds /= odds.sum()
        pick = random.choice(len(actions), p=odds)
        trace = 0.5 * trace + features[pick] - odds @ features
        holes = features[pick][4]
        seen, reward, lost, capped, _ = env.step(actions[pick])
        # Lines are too rare at first, so holes beyond the policy's average count against it.
        gradient += (float(reward) - 0.4 - (holes - odds @ features[:, 4])) * trace
        lines, over = lines + float(reward), lost or capped
    weights += 0.05 * gradient / (np.linalg.norm(gradient) + 1e-9)
    played.append(lines)

print(f"{np.mean(played[-50:]):.0f} lines, from {np.mean(played[:10]):.0f} at first")
