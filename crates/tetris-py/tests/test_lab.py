import os
import pickle
import signal
import subprocess
import sys
import threading
from importlib.metadata import version
from pathlib import Path

import pytest

from tetris_ai_lab import Agent, TetrisError, __version__, compare, evaluate, resume, train

SMALL = {"size": "6x8", "population": 30, "validation.games": 10}


@pytest.mark.parametrize("agent", ["lame", "dellacherie"])
def test_scores_equal_the_command_lines(tetris, agent):
    ours = evaluate(agent, budget=500_000, seed=5)
    theirs = tetris("eval", agent, "--budget", "500k", "--seed", 5)
    assert (ours.lines._asdict(), ours.method) == (theirs["lines"], theirs["method"])


def test_compare_ranks_and_admits_ties():
    ranking = compare(["lame", Agent("dt-10"), "lame"], size="8x8", games=200)
    assert [standing.agent for standing in ranking] == [Agent("dt-10"), "lame", "lame"]
    assert [standing.beats_next for standing in ranking] == [True, False, False]
    assert ranking[0].ratio_to_next.low > 2 and ranking[2].ratio_to_next is None


def test_agents_are_made_saved_and_pickled(tmp_path):
    lame = Agent.linear({"max_height": -8, "mean-height": -40, "holes": -1.25})
    lame.save(tmp_path / "lame.brain")
    assert lame == Agent("lame") == Agent(tmp_path / "lame.brain")
    assert all(pickle.loads(pickle.dumps(Agent(name))) == Agent(name) for name in Agent.names())


def test_a_run_stopped_by_its_callback_is_finished_by_either_side(tetris, tmp_path):
    settings = SMALL | {"generations": 8}
    whole = train(out=tmp_path / "whole", settings=settings)
    part = train(out=tmp_path / "part", settings=settings, callback=lambda g: g.number == 3)
    assert (len(part.history), part.finished) == (3, False)
    tetris("evolve", "--resume", "part", "--generations", 5)
    part = resume(part.folder, settings={"generations": 8})
    assert (part.history, part.agent, part.finished) == (whole.history, whole.agent, True)


def test_a_learner_runs_too(tmp_path):
    run = train("contour", out=tmp_path, settings={"generations": 1, "boards": 50_000})
    assert 'kind = "contour"' in run.agent.to_toml()


def test_errors_are_ordinary_exceptions(tmp_path):
    for mistake, message in [
        (lambda: Agent("dt20"), 'did you mean "dt-20"'),
        (lambda: Agent.linear({"holes": float("nan")}), "finite"),
        (lambda: evaluate("keynet", size="8x15"), "made for 10x20"),
        (lambda: Agent.linear({"holes": 1e-50}), "would become 0"),
        (lambda: evaluate("lame", games=-1), "negative"),
        (lambda: evaluate("lame", games=0), "from 1 to"),
        (lambda: evaluate("lame", method="guess"), "auto, play or split"),
        (lambda: resume(tmp_path), "not a run folder"),
    ]:
        with pytest.raises(TetrisError, match=message):
            mistake()
    with pytest.raises(ZeroDivisionError):
        train(out=tmp_path, settings=SMALL, callback=lambda _: 1 / 0)
    assert (tmp_path / "best.brain").exists()


def test_another_thread_runs_meanwhile_and_its_ctrl_c_ends_an_endless_game():
    # A shell starts its background jobs with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        evaluate("dt-20", pieces="only:O", games=2)


# NumPy rounds differently on each CPU, which moves reinforce.py between 40 and 80 lines, from 0.
@pytest.mark.parametrize(
    ("example", "least"),
    [("with_pycma.py", 100), ("reinforce.py", 20), ("network.py", 1e5), ("self_play.py", 28)],
)
def test_the_examples_learn(example, least, tmp_path):
    path = Path(__file__).parent.parent / "examples" / example
    assert float(subprocess.check_output([sys.executable, path], cwd=tmp_path).split()[0]) > least


def test_the_version_is_the_packages():
    assert __version__ == version("tetris-ai-lab")


def test_a_position_and_a_trace_are_the_command_lines(tetris, tmp_path):
    fumen = "v115@RhC8EeF8zhB8JeAgH"
    tetris("eval", "lame", "--position", fumen, "--games", 2, "--trace", "theirs")
    assert evaluate("lame", position=fumen, games=2, trace=tmp_path / "ours").games == 2
    assert (tmp_path / "ours").read_bytes() == (tmp_path / "theirs").read_bytes()


def test_a_run_folder_brings_its_game(tmp_path):
    run = train(out=tmp_path, settings=SMALL | {"generations": 1, "pieces": "bag"})
    expected = evaluate(tmp_path / "best.brain", size="6x8", pieces="bag", games=9)
    assert evaluate(tmp_path, games=9) == evaluate(run.agent, games=9) == expected


def test_nes_tetris_is_scored_in_points():
    score = evaluate("nes-linear", line_cap=20, games=2)
    assert 20 * 760 <= score.points.mean <= 23 * 5700
    assert evaluate("lame", games=2).points is None
