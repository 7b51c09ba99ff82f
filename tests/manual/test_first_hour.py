"""What a student does next with the first hour's game, and the slips that they make."""

import base64
import io
import re
import shutil
import tarfile
import zipfile
from functools import partial

import pytest
from playwright.sync_api import expect

import gamekit as gk
from gamekit.parts.folders.gathering import gather
from gamekit.parts.folders.listings import OnDisk
from gamekit.parts.tabletop.sorting import Table
from tests.support.manual import DOCS, blocks

CARDS, RULES, PLAY, *_ = blocks(DOCS / "start/first-hour.md", "python")


def made_by(*cells):
    exec("\n".join(cells), names := {})
    return names


@pytest.mark.parametrize("between", [",", " ; ", "\t", " | "])
def test_pictures_in_a_typed_deck_go_with_the_game_and_one_in_a_docstring_does_not(
    between, tmp_path
):
    for name in ("My Pie.PNG", "sketch.png"):
        (tmp_path / name).write_bytes(b"art")
    rows = f"name{between}art\nPie{between}My Pie.PNG\nJam{between}jam.png\n"
    code = f'"""Ideas,\nsketch.png\n"""\ndeck = gk.Deck.from_text("""\n{rows}""")'
    files, left_out = gather([code], OnDisk(tmp_path))
    assert list(files) == ["My Pie.PNG"]
    assert [note.split()[0] for note in left_out] == ['"jam.png"']


def test_a_row_with_a_comma_missing_is_named_by_the_deck():
    assert made_by(CARDS)["snacks"].notes == []
    [note] = made_by(CARDS.replace("Apple,", "Apple"))["snacks"].notes
    assert '"Apple  4" has "🍎" under "points"' in note
    assert note.endswith("Is a comma missing?")


def test_a_snack_is_clicked_on_the_blanket_and_never_its_twin_in_a_basket():
    game, twins = made_by(CARDS, RULES)["Picnic"](), 0
    for seed in range(40):
        match = gk.Match(game, seed)
        while not match.outcome:
            table, moves = Table.of(game, match.state), match.moves()
            for card in moves:
                twins += card in match.state.basket[match.mover]
                [click] = table.stops(card, match.mover, partial(table.offers, moves, match.mover))
                assert click.spot[0] == ("blanket",)
            match.play(moves[seed % len(moves)])
    assert twins > 20


def test_the_recipe_s_three_changes_give_picnic_a_die():
    recipe = (DOCS / "recipes/dice.md").read_text("utf-8")
    start, apply, score = (
        re.findall(r"`(.*?)`", re.search(rf"^\| `{method}` \|(.*)", recipe, re.MULTILINE)[1])
        for method in ("start", "apply", "score")
    )
    rules = RULES.replace("turn=0", f"turn=0, {start[0]}")
    for lines, before in ((apply, "state.turn = ("), (score, "return points")):
        rules = rules.replace(before, "\n        ".join([*lines, before]))
    game = made_by(CARDS, rules)["Picnic"]()
    match = gk.Match(game, seed=1)
    match.play(card := match.moves()[0])
    assert game.score(match.state, 0) == game.cards[card].points + match.state.dice[0]


def test_check_notes_a_third_player_who_never_has_a_turn():
    three = RULES.replace("players = 2", "players = 3")
    assert "never had a turn" not in repr(gk.check(made_by(CARDS, three)["Picnic"]))
    slipped = three.replace("(state.turn + 1) % self.players", "1 - state.turn")
    assert "player 2 never had a turn" in repr(gk.check(made_by(CARDS, slipped)["Picnic"]))


@pytest.mark.parametrize(
    ("name", "seats", "chosen"),
    [
        ("letter_boxes", ["person", "random"], ("person", "random")),
        ("letter_boxes", ["random"], None),
        ("letter_boxes", None, None),
        ("invaders", None, None),
    ],
)
def test_seats_are_published_only_if_they_were_chosen_and_leave_one_for_a_person(
    name, seats, chosen
):
    assert gk.play(name, seats=seats).presenter.chosen_seats() == chosen


@pytest.mark.browser
def test_a_friend_gets_the_bot_the_student_s_own_art_and_the_entry(visit, voila, tmp_path):
    shutil.copy(DOCS / "samples/hills.png", voila.folder / "my pie.png")
    cards = CARDS.replace("🍰", "my pie.png") + "pass"
    tab = visit(voila.page([cards, RULES, PLAY]), reduced_motion="reduce").at_rest()
    page = tab.page
    for name in ("Playtest", "Playtest it", "Pin in the journal"):
        page.get_by_role("button", name=name, exact=True).first.click()
    expect(page.get_by_role("textbox", name="Title")).to_be_focused()
    page.keyboard.type("A head start")
    page.get_by_role("button", name="Save entry").click()
    page.get_by_role("button", name="Publish", exact=True).click()
    page.get_by_role("checkbox", name="A head start").check()
    with page.expect_download() as download:
        page.get_by_role("button", name="Publish as a zip").click()
    zipfile.ZipFile(download.value.path()).extractall(tmp_path)
    assert "A head start" in (tmp_path / "journal.html").read_text("utf-8")
    assert "my pie.png" in packed_names(tmp_path)

    page.goto((tmp_path / "index.html").as_uri())
    tab.at_rest().page.locator(".gk-spot").first.click()
    expect(page.get_by_role("log")).to_contain_text("Computer")


def packed_names(site):
    """The files of the game that a published page carries."""
    [piece] = site.glob("parts/game-*.js")
    part = base64.b64decode(piece.read_text().split('"')[1])
    with tarfile.open(fileobj=io.BytesIO(part)) as files:
        return " ".join(zipfile.ZipFile(files.extractfile("bundle.zip")).namelist())
