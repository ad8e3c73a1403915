import copy
import json
import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import tetris_ai_lab as lab

NAME = "TetrisLab/Guideline-v0"


def test_gymnasiums_checks_pass_without_a_warning():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(NAME, preview=2, garbage=0.5).unwrapped)


def test_a_traces_moves_give_its_attack(tetris, tmp_path):
    flags = ["--garbage", 0.3, "--seed", 5, "--games", 2, "--max-pieces", 60]
    scored = tetris("eval", "duelist", *flags, "--trace", "trace")
    env = gymnasium.make(NAME, garbage=0.3, max_pieces=60)
    total = 0
    for line in map(json.loads, (tmp_path / "trace").read_text().splitlines()[1:]):
        seen, _ = env.reset(seed=None if line["game"] else 5)
        for at in (move["location"] for move in line["moves"]):
            hold = "ILJSZOT"[seen["pieces"][0]] != at["type"]
            facing = ["north", "east", "south", "west"].index(at["orientation"])
            action = ((hold * 4 + facing) * 10 + at["x"]) * 22 + at["y"]
            assert seen["action_mask"][action]
            seen, reward, lost, capped, info = env.step(action)
            total += reward
        assert capped and not lost and info["spins"] > 0
    assert total / 120 == scored["attack_per_piece"]["mean"]
    ours = lab.evaluate("duelist", garbage=0.3, seed=5, games=2, max_pieces=60)
    assert ours.attack_per_piece.mean == total / 120


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_continues_exactly_as_the_original(clone):
    env = gymnasium.make(NAME, garbage=1).unwrapped
    env.reset(seed=1)
    env.step(np.flatnonzero(env.action_masks())[3])
    other = clone(env)
    for _ in range(5):
        action = np.flatnonzero(env.action_masks())[-1]
        assert data_equivalence(env.step(action), other.step(action))
    assert data_equivalence(env.reset(), other.reset())


def test_a_masked_action_loses_and_bad_input_is_an_error():
    env = gymnasium.make(NAME).unwrapped
    env.reset(seed=0)
    assert env.step(np.flatnonzero(~env.action_masks())[0])[1:4] == (0, True, False)
    for wrong in [
        lambda: env.step(-1),
        lambda: gymnasium.make(NAME, reward="joy"),
        lambda: gymnasium.make(NAME, size="8x8"),
        lambda: gymnasium.make("TetrisLab/Placement-v0", game="guideline"),
        lambda: lab.evaluate(lambda _: 0, game="hatetris"),
        lambda: lab.evaluate("duelist", game="research"),
    ]:
        with pytest.raises(lab.TetrisError):
            wrong()


def test_a_vector_of_them_steps():
    envs = gymnasium.make_vec(NAME, 3, reward="pieces")
    seen, _ = envs.reset(seed=0)
    assert envs.step(seen["action_mask"].argmax(axis=1))[1].tolist() == [1, 1, 1]


@pytest.mark.parametrize(("name", "least_attack"), [("dt-20", 0), ("duelist", 20)])
def test_an_agent_acts_in_this_environments_own_actions(name, least_attack):
    env = gymnasium.make(NAME, max_pieces=60)
    seen, _ = env.reset(seed=0)
    for _ in range(60):
        action = lab.Agent(name).act(seen, nodes=5000)
        assert seen["action_mask"][action]
        seen, _, lost, capped, info = env.step(action)
    assert capped and not lost and info["lines"] > 15 and info["attack"] >= least_attack


def test_an_agent_acts_on_a_batch_and_refuses_what_it_cannot_do():
    seen, _ = gymnasium.make_vec(NAME, 3).reset(seed=0)
    agent = lab.Agent("dt-20")
    each = [agent.act({name: part[game] for name, part in seen.items()}) for game in range(3)]
    assert agent.act(seen).tolist() == each
    for wrong, message in [
        (lambda: agent.scores(seen), "act"),
        (lambda: agent.act(seen, top_out="after-clear"), "top_out is only for"),
        (lambda: agent.act({name: seen[name] for name in seen if name != "state"}), "lacks"),
        (lambda: agent.act(seen | {"board": seen["board"][:, :20]}), "40 rows"),
        (lambda: lab.Agent("well-weights").act(seen), "plays HATETRIS"),
    ]:
        with pytest.raises(lab.TetrisError, match=message):
            wrong()


def test_a_state_brings_back_the_game_with_its_pieces_to_come():
    env, other = (gymnasium.make(NAME, garbage=1).unwrapped for _ in range(2))
    env.reset(seed=1, options={"position": "v115@RhC8EeF8CeC8JeTLJvhAAAA", "page": 2})
    seen, *_ = env.step(np.flatnonzero(env.action_masks())[3])
    assert data_equivalence(other.set_state(env.get_state()), seen)
    for _ in range(8):
        action = np.flatnonzero(env.action_masks())[0]
        assert data_equivalence(env.step(action), other.step(action))
    assert data_equivalence(env.reset(), other.reset())
    placement = gymnasium.make("TetrisLab/Placement-v0").unwrapped
    for state in [env.get_state(), placement.get_state(), "", "[]"]:
        with pytest.raises(lab.TetrisError, match="state"):
            gymnasium.make(NAME).unwrapped.set_state(state)


def test_errors_speak_of_keywords_and_no_keyword_is_ignored(tmp_path):
    by_splitting = {"settings": {"pieces": "only:O"}, "out": tmp_path}
    for wrong, message in [
        (lambda: lab.evaluate("valuenet-10", size="8x8"), 'use size="10x10"$'),
        (lambda: lab.evaluate("duelist", game="hatetris"), 'use game="guideline"$'),
        (lambda: lab.evaluate("lame", game="hatetris", beam=3), "leave beam out$"),
        (lambda: lab.evaluate("lame", method="play", spacing=3), "leave spacing out$"),
        (lambda: lab.train("valuenet", **by_splitting), 'setting "validation.measure" "lines"$'),
        (lambda: gymnasium.make(NAME, nodes=5), "Agent.act"),
    ]:
        with pytest.raises(lab.TetrisError, match=message):
            wrong()
    with pytest.warns(UserWarning, match="preview makes no difference"):
        lab.evaluate("random", preview=1, games=2)
