"""The plot, its reader and the listener. No sentence here is among those that score it."""

from pathlib import Path

import pytest

import gamekit as gk
from gamekit.games import dinner_party
from gamekit.games.dinner_party import GAME, PLOT
from gamekit.games.dinner_party.plots import read_plot
from gamekit.parts.looking import scene_of

SAMPLE = (Path(__file__).parents[2] / "samples" / "plot-1.txt").read_text("utf-8")
SENTENCES = {
    "yes, quite so": "agree",
    "corect": "agree",
    "I do not disagree": "agree",
    "certainly not": "disagree",
    "i dont agree at all": "disagree",
    "No, you look gorgeous": "praise Nora",
    "you are beautifull": "praise Nora",
    "Felix is no fool": "praise Felix",
    "Feilx is so clever": "praise Felix",
    "Nora isn't kind": "criticise Nora",
    "he is patehtic": "criticise Felix",
    "why the bank loan?": "ask money",
    "when was the weding": "ask wedding",
    "please settle down": "calm",
    "my apologies": "apologise",
    "I am not sorry": "disagree",
    "I must go now": "leave",
    "ask job": "ask job",
    "zebra crossing": "mumble",
    "<b>🙂</b>" * 500: "mumble",
    "": "mumble",
}


def said(*sentences, **rules):
    match = gk.Match(GAME(**rules), 0)
    for sentence in sentences:
        match.play(match.read(sentence))
    return match


@pytest.mark.parametrize("sentence", SENTENCES, ids=lambda sentence: sentence[:24])
def test_a_sentence_is_sorted_into_its_act_despite_typos_and_not(sentence):
    assert said().read(sentence) == SENTENCES[sentence]


def test_you_is_whoever_spoke_last():
    assert said("ask food").read("you are clever") == "praise Felix"


def test_the_scored_sentences_are_many_and_kept_apart_from_these():
    file = Path(dinner_party.__file__).with_name("sentences.tsv")
    heading, *lines = file.read_text("utf-8").splitlines()
    acts = {text.lower(): act for act, text in (line.split("\t") for line in lines)}
    assert "Model-labelled" in heading
    assert len(acts) >= 100
    assert set(acts.values()) == set(said().moves())
    assert acts.keys().isdisjoint(map(str.lower, SENTENCES))


def test_every_scene_and_ending_is_reached_in_play():
    game = GAME()
    states = [said().state]
    for state in states:
        if not game.outcome(state):
            after = dict.fromkeys(game.apply(state, act, None) for act in game.moves(state))
            states += [new for new in after if new not in states]
    assert {state.scene for state in states} == set(game.story().beats)
    assert len(game.story().endings()) == 7


@pytest.mark.parametrize("number", range(1, len(GAME.levels) + 1))
def test_every_level_is_won_in_its_par(number):
    line = gk.solve(GAME(level=number)).line
    assert len(line) == GAME.levels[number - 1].par
    assert said(*line, level=number).outcome == gk.win()


def test_not_being_followed_is_answered_in_character_and_costs_nothing():
    match = said(*["zebra crossing"] * 7)
    assert (match.state.scene, match.state.patience) == ("door", 4)
    assert "Nora: Sorry, the oven fan" in scene_of(match, 0).text


def test_remarks_beside_the_point_use_up_their_patience():
    assert said(*["ask money"] * 3).outcome is None
    match = said(*["ask money"] * 4)
    assert (match.state.scene, match.outcome) == ("silence", gk.loss())


def test_the_end_maps_every_scene_and_numbers_the_way_taken():
    picture = scene_of(said("agree", "agree"), 0).svg()
    for words in ("1. The doorstep", "2. A frost", "3. Thrown out", "The kitchen", "Mended"):
        assert words in picture


def test_a_plot_in_format_1_plays():
    assert said("where is the kiten?", plot=SAMPLE).outcome == gk.win()
    assert said("yes", plot=SAMPLE).outcome == gk.loss()


def test_an_untidy_plot_reads_as_the_clean_one():
    untidy = PLOT.replace("-> ", "→ ").replace("criticise", "Criticize").replace("cast:", "CAST :")
    untidy = "\ufeffMy plot" + untidy[untidy.index("\n") :].replace("\n", " \r\n\t")
    assert vars(read_plot(untidy)) == vars(read_plot(PLOT))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format 1", "format 2", "line 1: this plot is for a newer gamekit"),
        ("Ada, Ben", "Ada", "line 2: the cast is two"),
        ("agree -> cold", "agree -> clod", 'line 13: there is no scene "clod"'),
        ("agree -> cold", "agre -> cold", 'line 13: "agre" is not an act. Did you mean "agree"'),
        ("agree -> cold", "disagree -> cold", "line 13: .* already leads elsewhere"),
        ("Ben: She", "Bem: She", 'line 10: "Bem" is not in the cast'),
        ("[cold]", "[warm]", "line 19: a second scene"),
        ("bad ending", "", "line 6: patience runs out"),
        ("good ending", "", "line 15: no way leads on"),
        ("good ending", "bad ending", "too few good endings"),
        (SAMPLE, "", "line 1: a plot needs"),
    ],
    ids=lambda value: value[:16],
)
def test_a_fault_in_a_plot_is_named_with_its_line(old, new, words):
    with pytest.raises(gk.GameError, match=words):
        GAME(plot=SAMPLE.replace(old, new))
