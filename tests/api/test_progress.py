import pytest

from kmeans_edu.api import progress
from kmeans_edu.api.progress import tracked


def test_quick_work_is_silent(capsys):
    assert list(tracked(range(3), "Quick")) == [0, 1, 2]
    assert capsys.readouterr() == ("", "")


def test_only_the_outermost_loop_with_several_turns_shows_and_it_clears_up(monkeypatch, capsys):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    for _ in tracked(range(1), "Once"):
        capsys.readouterr()
        for _ in tracked(range(4), "Outer"):
            assert list(tracked(iter("ab"), "Inner")) == ["a", "b"]
        out, err = capsys.readouterr()
    assert "Outer" in err and "/4" in err and "Inner" not in err and "Once" not in err
    assert out == "" and err.endswith(" \r")


def test_an_interrupted_loop_does_not_silence_the_next(monkeypatch, capsys):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        for _ in tracked(range(3), "First"):
            raise KeyboardInterrupt
    list(tracked(map(str.upper, "ab"), "Second"))
    assert "Second: 1it" in capsys.readouterr().err
