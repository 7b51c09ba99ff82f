import json

import pytest

import gamekit as gk
from gamekit.cli import main

DEAL = [
    "--rule",
    "dancer_cards=6H 4D KD 10H 8C QH KS 2C 2D 2H",
    "--rule",
    "hand_cards=6D KC QS QC 6C",
]


def test_solve_prints_a_line_that_wins(capsys):
    assert main(["solve", "warm_up_dj", *DEAL, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    match = gk.Match(gk.load("warm_up_dj", **found["rules"]))
    for move in found["line"]:
        match.play(move)
    assert (found["solvable"], match.outcome) == (True, gk.win())


def test_playtest_prints_the_report_that_python_gives(capsys, tmp_path):
    out = tmp_path / "report.csv"
    words = ["playtest", "warm_up_dj", *DEAL, "--games", "50", "--seed", "3", "--out", str(out)]
    assert main([*words, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    report = gk.playtest("warm_up_dj", games=50, seed=3, **found["rules"])
    assert found["win_rates"] == list(report.win_rates)
    assert out.read_text().startswith("figure,value,low,high,games\nGames won,")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["solve", "warm_up_dj", "--budget", "0"], "budget must be"),
        (["playtest", "warmup_dj"], 'Did you mean "warm_up_dj"'),
        (["playtest", "warm_up_dj", "--bots", "planer"], 'Did you mean "planner"'),
        (["playtest", "warm_up_dj", "--games", "-5"], "games must be"),
        (["playtest", "warm_up_dj", "--workers", "-1"], "workers must be"),
        (["playtest", "warm_up_dj", "--out", "report.pdf"], "must end in .csv"),
    ],
)
def test_bad_input_is_one_line(words, said, capsys):
    assert main(words) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert said in line
