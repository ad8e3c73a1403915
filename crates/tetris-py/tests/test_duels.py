"""The environments for two players, and the native vector of the guideline game."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test

from tetris_ai_lab import Agent, duel_v0

EXTRAS = {"features": ["holes", "attack"], "afterstates": True}


@pytest.mark.parametrize("options", [{}, {"rules": "tetrio", "opponent": "lame", **EXTRAS}])
def test_the_duel_passes_gymnasiums_checks(options):
    check_env(gymnasium.make("TetrisLab/Duel-v0", **options).unwrapped)


# Its advice is for observations that are plain arrays.
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_duel_passes_pettingzoos_checks():
    parallel_api_test(duel_v0.parallel_env(), num_cycles=200)
    parallel_seed_test(duel_v0.parallel_env, num_cycles=20)
    api_test(duel_v0.env(rules="jstris"), num_cycles=200)


@pytest.mark.parametrize("name", ["Guideline", "Duel"])
def test_the_native_vector_equals_gymnasiums_own(name):
    made = [
        gymnasium.make_vec(f"TetrisLab/{name}-v0", 3, vectorization_mode=mode, **EXTRAS)
        for mode in ("vector_entry_point", "sync")
    ]
    (seen, _), _ = (envs.reset(seed=5) for envs in made)
    random, ends = np.random.default_rng(0), 0
    for _ in range(80):
        actions = (seen["action_mask"] * random.random(seen["action_mask"].shape)).argmax(axis=1)
        native, plain = (envs.step(actions) for envs in made)
        seen = native[0]
        assert all((seen[part] == plain[0][part]).all() for part in seen)
        assert all(
            (ours == theirs).all() for ours, theirs in zip(native[1:4], plain[1:4], strict=True)
        )
        ends += native[2].sum()
    assert ends > 0


def test_the_duelist_teaches_from_observations_and_wins():
    env = gymnasium.make("TetrisLab/Duel-v0", opponent="lame")
    teacher, (seen, _), is_over = Agent("duelist"), env.reset(seed=0), False
    while not is_over:
        seen, reward, terminated, truncated, _ = env.step(teacher.act(seen))
        is_over = terminated or truncated
    assert reward == 1


def test_an_afterstate_is_the_board_after_its_action():
    env = gymnasium.make("TetrisLab/Guideline-v0", **EXTRAS)
    seen, _ = env.reset(seed=1)
    for _ in range(30):
        row = np.where(seen["actions"] >= 0, seen["features"][:, 0], np.inf).argmin()
        promised = seen["afterstates"][row]
        seen, _, terminated, *_ = env.step(seen["actions"][row])
        assert (seen["board"] == promised).all()
        if terminated:
            break


def test_a_vector_does_not_depend_on_its_threads():
    def play(threads):
        envs = gymnasium.make_vec("TetrisLab/Duel-v0", 150, opponent=None, threads=threads)
        seen, _ = envs.reset(seed=0)
        random, rewards = np.random.default_rng(0), []
        for _ in range(30):
            mask = seen["action_mask"]
            seen, reward, *_ = envs.step((mask * random.random(mask.shape)).argmax(axis=2))
            rewards.append(reward)
        return np.array(rewards), seen["board"]

    (rewards, boards), (other_rewards, other_boards) = play(1), play(3)
    assert rewards.any() and (rewards == other_rewards).all() and (boards == other_boards).all()
