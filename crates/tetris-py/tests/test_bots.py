"""The guideline game from Python: its states, bots written in Python, and what they are for."""

import copy
import os

import gymnasium
import numpy as np
import pytest

import tetris_ai_lab as lab
from tetris_ai_lab import Agent, GameState, Policy, TetrisError

WELL = "#.........\n" + "#########.\n" * 4
STAIRS = ["XXXXXX____", "XXXXXXX___", "XXXXXXXX__", "XXXXXXX___"]


def tidy(state):
    features = state.placements().features(["holes", "landing-height", "row-transitions"])
    return int((features @ [-4, -1, -1]).argmax())


class Counting:
    started = 0

    def __init__(self):
        Counting.started += 1

    def choose(self, state):
        return tidy(state)


@pytest.mark.parametrize("rules", ["usual", "tetrio", "botris"])
def test_the_placements_are_those_of_the_command_line(tetris, tmp_path, rules):
    drawing = "###.......\n##...#####\n###.######"
    (tmp_path / "board").write_text(drawing)
    flags = ["--game", "guideline", "--rules", rules, "--position", "board", "--piece", "T"]
    listed = tetris("moves", *flags)["placements"]
    placements = GameState(drawing, "TT", rules=rules).placements()
    assert sorted(placements.keys) == sorted(move["keys"] for move in listed)
    assert placements.attack.max() == 4 and placements.spins[placements.attack.argmax()] == 2


def test_a_copy_plays_to_the_board_that_was_promised_and_leaves_the_original():
    state = GameState(WELL, "IT", back_to_back=1)
    assert (GameState(state.board, "IT").board == state.board).all()
    placements = state.placements()
    for index in range(len(placements)):
        after = copy.deepcopy(state)
        assert after.play(index) == placements.attack[index]
        assert (after.board == placements.boards[index]).all()
    assert placements.attack.max() == 5 and state.board.sum() == 37


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: GameState(np.zeros((5, 9))), "9"),
        (lambda: GameState(np.zeros(10)), "shape"),
        (lambda: GameState(queue="TX"), "X"),
        (lambda: GameState().play(10_000), "10"),
        (lambda: lab.versus(lambda state: "left", "lame", games=2), "index"),
        (lambda: lab.versus("lame", "lame", games=3), "even"),
        (lambda: lab.perfect_clear_chance(None, "[SZ"), "SZ"),
    ],
)
def test_a_mistake_names_its_cause(make, cause):
    with pytest.raises(TetrisError, match=cause):
        make()


def test_a_bots_own_exception_comes_through():
    with pytest.raises(ZeroDivisionError):
        lab.versus(lambda state: 1 // 0, "lame", games=2)


def test_a_function_a_class_and_a_policy_play_the_same_games():
    names = ["holes", "landing-height", "row-transitions"]
    policy = Policy(lambda batch: batch["features"] @ [-4, -1, -1], features=names, name="mine")
    Counting.started = 0
    options = {"game": "guideline", "games": 3, "max_pieces": 40}
    assert lab.evaluate(tidy, **options) == lab.evaluate(Counting, **options)
    assert Counting.started == 3
    standings = lab.compare([policy, tidy, "random"], **options)
    assert {standing.name for standing in standings} == {"mine", "tidy", "random"}


def test_a_match_takes_python_bots_and_programs(tetris, tmp_path):
    program = f"tbp:'{os.environ['TETRIS_BINARY']}' bot random"
    match = lab.versus(tidy, program, games=4, think=0.001, trace=tmp_path / "games")
    assert (match.wins, match.forfeits, match.names[0]) == ((4, 0), ([], []), "tidy")
    assert tetris("review", "games", "--nodes", 1000, "--only", 1)["players"][0]["name"] == "tidy"

    ours = lab.versus("dt-20", "lame", games=6, nodes=1, rules="tetrio", pps=(3, 2))
    flags = ["--games", 6, "--nodes", 1, "--rules", "tetrio", "--pps", "3,2"]
    assert list(ours.wins) == tetris("versus", "dt-20", "lame", *flags)["wins"]


def test_a_review_finds_planted_blunders_and_spares_the_good_moves(tetris, tmp_path):
    teacher, planted = Agent("duelist"), [10, 25, 40]

    def careless(state):
        if state.totals["pieces"] + 1 in planted:
            # This is the move that leaves the most ragged board.
            edges = state.placements().features(["row-transitions", "column-transitions"])
            return int(edges.sum(axis=1).argmax())
        return teacher.act(state)

    lab.evaluate(careless, game="guideline", games=1, max_pieces=50, trace=tmp_path / "game")
    mistakes = tetris("review", "game", "--top", 50)["mistakes"]
    assert sorted(mistake["move"] for mistake in mistakes if mistake["blunder"]) == planted


@pytest.mark.parametrize(
    ("agent", "options"),
    [("dt-20", {}), ("duelist", {"nodes": 500}), ("dt-20", {"game": "guideline", "rules": "ppt"})],
)
def test_recorded_actions_replay_in_the_environment(agent, options):
    recorded = lab.record(agent, games=2, max_pieces=15, seed=3, **options)
    assert recorded["game"].tolist() == [0] * 15 + [1] * 15
    name, rules = ("Guideline", {"rules": options.get("rules")}) if options else ("Placement", {})
    env = gymnasium.make(f"TetrisLab/{name}-v0", **rules)
    seen, _ = env.reset(seed=3)
    for board, action in zip(recorded["board"][:15], recorded["action"], strict=False):
        assert (seen["board"] == board).all()
        seen, *_ = env.step(action)


def test_perfect_clears_are_found_counted_and_ruled_out():
    chance = lab.perfect_clear_chance(STAIRS, "*p4")
    assert (chance.solved, chance.queues, len(chance.failed)) == (514, 840, 326)
    assert lab.perfect_clear(STAIRS, chance.failed[0]) is None
    solution = lab.perfect_clear(queue="TIOLJSZZSJL")
    state = GameState(queue="TIOLJSZZSJL")
    for move in solution.moves:
        places = [set(map(tuple, cells)) for cells in state.placements().cells.tolist()]
        state.play(places.index(set(move.cells)))
    assert not state.board.any() and solution.fumen.startswith("v115@")


def test_an_own_method_stands_beside_ours_and_is_not_run_twice(tmp_path):
    seeds = []

    def mine(seed):
        seeds.append(seed)
        yield 100, "random"
        yield 200, Policy(lambda batch: -batch["features"].sum(axis=2), features=["holes"])

    recipe = "[recipe]\nsize = '6x6'\ngenerations = 2\n[variants.cem]\n[agents]\nfixed = 'lame'"
    (tmp_path / "e.toml").write_text(f"seeds = 2\ntest.games = 5\n{recipe}")
    found = lab.experiment(tmp_path / "e.toml", out=tmp_path / "out", methods={"mine": mine})
    assert set(found.scores) == {"cem", "fixed", "mine"}
    assert lab.experiment(out=tmp_path / "out", methods={"mine": mine}) == found
    assert seeds == [0, 1]
    assert '"mine",1,200,' in (tmp_path / "out" / "curves.csv").read_text()
