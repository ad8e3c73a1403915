import copy
import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from tetris_ai_lab import TetrisError

PLACEMENTS, FRAMES = GAMES = ["TetrisLab/Nes-v0", "TetrisLab/NesFrames-v0"]
HIDDEN = 7


def tidiest(seen):
    """The row of the afterstate with the fewest holes and the lowest cells."""
    boards = seen["afterstates"].astype(int)
    holes = (np.maximum.accumulate(boards, axis=1) - boards).sum(axis=(1, 2))
    heights = (boards.sum(axis=2) * np.arange(20, 0, -1)).sum(axis=1)
    return np.where(seen["actions"] < 0, np.inf, 12 * holes + heights).argmin()


def any_open(seen):
    return seen["action_mask"].argmax(axis=-1) if "action_mask" in seen else 4


@pytest.mark.parametrize("name", GAMES)
def test_gymnasiums_checks_pass_without_a_warning(name):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(name).unwrapped)


@pytest.mark.parametrize("taps", [30, "das"])
def test_a_piece_lands_where_its_last_choice_says(taps):
    env = gymnasium.make(PLACEMENTS, taps=taps, afterstates=True, line_cap=10)
    seen, info = env.reset(seed=1)
    ended, total, adjustments = False, 0, 0
    while not ended:
        row, before, pieces = tidiest(seen), seen, info["pieces"]
        seen, reward, ended, _, info = env.step(before["actions"][row])
        total += reward
        if info["pieces"] > pieces:
            assert (seen["board"] == before["afterstates"][row]).all()
            assert ended or before["pieces"][1] in (HIDDEN, seen["pieces"][0])
        else:
            # It has aimed blind, and what it aimed at is still open.
            assert before["pieces"][1] == HIDDEN != seen["pieces"][1]
            assert seen["action_mask"][before["actions"][row]]
            adjustments += 1
    assert info["lines"] >= 10 and total == info["score"] > 0 and adjustments > 10


@pytest.mark.parametrize(("reaction", "is_hidden"), [(0, False), ("never", True)])
def test_without_an_adjustment_a_piece_takes_one_step(reaction, is_hidden):
    env = gymnasium.make(PLACEMENTS, reaction=reaction)
    seen, _ = env.reset(seed=0)
    for pieces in range(1, 4):
        assert (seen["pieces"][1] == HIDDEN) == is_hidden
        seen, *_, info = env.step(any_open(seen))
        assert info["pieces"] == pieces


def test_the_buttons_of_a_movie_give_its_game(tetris, tmp_path):
    tetris("eval", "nes-linear", "--games", 1, "--max-pieces", 40, "--trace", "game.fm2")
    (recorded,) = tetris("replay", "game.fm2")["games"]
    lines = (tmp_path / "game.fm2").read_text().splitlines()
    pads = [line.split("|")[2] for line in lines if line.startswith("|")]
    # The last press of Start is followed by four frames in which the game is set up.
    start = max(frame for frame, pad in enumerate(pads) if "T" in pad) + 5
    env = gymnasium.make(FRAMES)
    env.reset(seed=0)
    actions = (
        sum(1 << bit for bit, key in enumerate("LRDAB") if key in pad) for pad in pads[start:]
    )
    assert sum(env.step(action)[1] for action in actions) == recorded["score"] > 0


@pytest.mark.parametrize("name", GAMES)
def test_a_state_a_copy_and_a_pickle_go_on_alike(name):
    env = gymnasium.make(name).unwrapped
    seen, _ = env.reset(seed=5, options={"position": "0" * 190 + "1111111110"})
    for _ in range(3):
        seen, *_ = env.step(any_open(seen))
    restored = gymnasium.make(name).unwrapped
    restored.set_state(env.get_state())
    others = [restored, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    outcome = env.step(any_open(seen))
    assert all(data_equivalence(other.step(any_open(seen)), outcome) for other in others)
    with pytest.raises(TetrisError, match="same options"):
        gymnasium.make(name, level=19).unwrapped.set_state(env.get_state())


@pytest.mark.parametrize("name", GAMES)
def test_the_native_vector_equals_gymnasiums_own_across_autoresets(name):
    options = {"level": 29, "max_pieces": 4}
    native, plain = (gymnasium.make_vec(name, 3, mode, **options) for mode in (None, "sync"))
    seen, _ = native.reset(seed=3)
    plain.reset(seed=3)
    ends = 0
    for _ in range(400):
        actions = np.broadcast_to(any_open(seen), 3)
        ours, theirs = native.step(actions), plain.step(actions)
        seen = ours[0]
        assert seen in native.observation_space
        assert data_equivalence((dict(seen), *ours[1:4]), (dict(theirs[0]), *theirs[1:4]))
        ends += (ours[2] | ours[3]).sum()
    assert ends >= 3


def test_a_masked_action_loses_and_bad_input_is_an_error():
    env = gymnasium.make(PLACEMENTS)
    seen, _ = env.reset(seed=0)
    with pytest.raises(TetrisError, match="from 0 to 799"):
        env.step(800)
    assert env.step(seen["action_mask"].argmin())[1:4] == (0.0, True, False)
    with pytest.raises(TetrisError, match="reset"):
        env.step(0)
    with pytest.raises(TetrisError, match='did you mean "lines"'):
        gymnasium.make(FRAMES, reward="line")
