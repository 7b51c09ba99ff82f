"""Turn-based games, played to their ends by the labels and keys that a page is offered."""

from itertools import product

import gamekit as gk
from gamekit.games.minotaur import luck
from gamekit.parts.maze import STEPS
from gamekit.presenters.board.levels import LevelPresenter
from tests.support.presenting import Page


def press(page, *labels):
    for label in labels:
        page.act("click", key={b["label"]: b["key"] for b in page.controls["buttons"]}[label])


def keys(page, names):
    for name in names:
        assert name in page.controls["keys"]
        page.act("key", key=name)


def status(page):
    return page.controls["status"]


def levels_of(page):
    page.use("levels")
    return "\n".join(button["label"] for button in page.controls["buttons"])


def test_cycle_maze_is_won_by_keys_and_another_level_lost_in_a_hole():
    def after(ways):
        balls = third.start(None)
        for way in ways:
            balls = third.apply(balls, way, None)
        return balls

    page, third = Page(gk.load("cycle_maze"), LevelPresenter), gk.load("cycle_maze", level=3)
    keys(page, gk.solve("cycle_maze").line)
    assert "All three came home in 3 tilts" in status(page)
    assert "First light: completed in 3 moves" in levels_of(page)
    press(page, "Level 3, Black hole")
    lines = (line for count in range(1, 5) for line in product(STEPS, repeat=count))
    keys(page, next(line for line in lines if third.fallen(after(line))))
    assert "A ball rolled into a black hole" in status(page)


def test_rail_mazes_train_is_derailed_and_then_brought_home_for_a_record():
    page = Page(gk.load("rail_maze"), LevelPresenter)
    keys(page, ["space"] * 5)
    assert "Derailed!" in status(page)
    press(page, "Try again", "Turn column 3, row 2")
    keys(page, ["space"] * 6)
    assert "reached its station in 7 moves" in status(page)
    assert "First train: completed in 7 moves" in levels_of(page)


def test_the_minotaurs_dungeon_is_lost_and_won_as_the_dice_fall():
    game = gk.load("minotaur")
    matches = [luck.play(game, game.bots(0)["reckless"], seed) for seed in range(40)]
    lost, won = (next(m for m in matches if m.outcome == end) for end in (gk.loss(), gk.win()))
    page = Page(game, LevelPresenter, seed=lost.seed)
    keys(page, lost.history)
    assert "You have fallen" in status(page)
    page.desk.tell("seed", text=str(won.seed))
    assert "Slay the Minotaur" in status(page)
    keys(page, won.history)
    assert f"got out in {len(won.history)} moves" in status(page)
    assert "The cellar: completed in" in levels_of(page)


def test_typed_sentences_lose_one_dinner_party_and_win_the_next():
    page = Page(gk.load("dinner_party"), LevelPresenter)

    def say(sentence, answer):
        assert "Say something to Nora and Felix" in page.controls["prompt"]
        page.act("typed", text=sentence)
        assert answer in status(page)

    say("zebra crossing", "They don't follow")
    say("you look awfull", "You criticise Nora")
    say("yep", "Thrown out. A bad ending")
    press(page, "Try again")
    say("You don't look dreadful", "You praise Nora")
    say("when was the weding?", "You ask about the wedding")
    say("and why that picture?", "You ask about the painting")
    say("yes, there is", "Mended. A good ending")
    assert "The doorstep, The painting, The toast, The harbour" in page.controls["text"]
    assert "Any good ending: completed in 4" in levels_of(page)


def test_face_off_is_played_against_the_computer_to_the_last_token():
    page, clicks = Page(gk.load("face_off", players=2, tokens=10), seed=6), 0
    for _ in range(500):
        spots = [b["label"] for b in page.controls["buttons"] if b["box"]]
        if mine := [label for label in spots if not label.startswith("Wait")]:
            press(page, mine[-1])
            clicks += 1
        elif "win" in status(page):
            break
        else:
            page.wait()
    assert clicks > 2 and "win" in status(page)
    assert "10 tokens, showing" in page.controls["text"]


def test_letter_boxes_is_played_from_the_title_screen_to_the_finale():
    game = gk.load("letter_boxes", first_round=6)
    show, page = gk.Match(game, seed=2).state, Page(game, seed=2)
    *others, last = show.standing
    boxes = [f"Box {letter}" for letter in others]
    press(page, "Against a computer bidder", *boxes[:3])
    page.wait()
    press(page, "Lock it in", *boxes[3:])
    for words in ("The chooser locked in $", f"box {last} holds", f": ${show.inside(last):,}."):
        assert words in page.controls["text"]
