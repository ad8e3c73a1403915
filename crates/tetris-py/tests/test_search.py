import pytest

import tetris_ai_lab as tetris


def test_a_search_is_stopped_and_resumed_to_the_same_game(tmp_path):
    whole = tetris.solve(game="hatetris", width=40, out=tmp_path / "whole")
    assert (whole.lines, whole.pieces, whole.finished) == (19, 77, True)
    assert not tetris.solve(game="hatetris", width=40, seconds=0, out=tmp_path / "parts").finished
    resumed = tetris.solve(resume=tmp_path / "parts")
    assert (resumed.folder / "best.txt").read_text(encoding="utf-8").strip() == whole.replay

    with pytest.raises(tetris.TetrisError, match="width was 40 and is now 7"):
        tetris.solve(resume=tmp_path / "parts", width=7)
    with pytest.raises(tetris.TetrisError, match="without chance"):
        tetris.solve(out=tmp_path / "never")
