import pytest
from playwright.sync_api import expect

from gamekit.classroom.table import benches
from gamekit.classroom.table.benches import Bench
from gamekit.store import erasing, rooms
from tests.support.kept import kept, until_kept

pytestmark = pytest.mark.browser


def named(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True)


def take(tab, what):
    tab.page.locator(f"[data-what={what}]").click()
    settled(tab)


def settled(tab):
    expect(tab.page.locator(".gkt")).to_have_attribute("data-busy", "false")


def middle(thing):
    box = thing.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def on_felt(tab, x, y):
    box = tab.page.locator(".gkt-felt").bounding_box()
    return box["x"] + box["width"] * x / 1000, box["y"] + box["height"] * y / 620


def ball_on(table):
    return next((pile.x, pile.y) for pile in table.piles if pile.kind == "ball")


def drag(tab, start, end):
    tab.page.mouse.move(*start)
    tab.page.mouse.down()
    tab.page.mouse.move(*end, steps=6)
    tab.page.mouse.up()
    settled(tab)


def test_one_person_takes_the_test_with_a_mouse_until_the_clock_freezes_it(visit, voila):
    tab = visit(voila.page("design_test"), reduced_motion="reduce")
    page = tab.page
    settled(tab)
    named(tab, "The test").click()
    named(tab, "Start the clock").click()
    expect(page.get_by_role("timer")).to_contain_text("Time left 3:59")
    for what, x, y in (
        ("deck", 100, 100),
        ("black", 100, 300),
        ("whiteboard", 700, 220),
        ("ball", 400, 520),
        ("bat", 150, 520),
    ):
        drag(tab, middle(page.locator(f"[data-what={what}]")), on_felt(tab, x, y))
    drag(tab, on_felt(tab, 100, 100), middle(page.locator(".gkt-held")))
    expect(named(tab, "In your hand: 2 of clubs")).to_be_visible()
    drag(tab, on_felt(tab, 100, 300), on_felt(tab, 250, 300))
    drag(tab, on_felt(tab, 100, 300), on_felt(tab, 250, 300))
    expect(named(tab, "2 black tokens")).to_be_visible()
    drag(
        tab,
        middle(named(tab, "8 black tokens").locator(".gkt-count")),
        middle(page.locator(".gkt-box")),
    )
    expect(named(tab, "Take from the box: Black, 48 left")).to_be_visible()
    (test,) = [record for record in benches.my_tables() if record.kind == "test"]
    ball_was = ball_on(Bench(test.id).table)
    drag(tab, on_felt(tab, 150, 520), on_felt(tab, 370, 520))
    named(tab, "Whiteboard").click()
    named(tab, "Marker").click()
    drag(tab, on_felt(tab, 500, 100), on_felt(tab, 800, 300))
    page.get_by_label("Rules sheet").fill("Knock the ball past the tokens.")
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()

    table = Bench(test.id).table
    assert (
        ball_on(table) != ball_was
    )  # How far it goes, and rebounds, depends on the swing's speed.
    assert table.ink["whiteboard:0"][0]["points"][:2] == pytest.approx([70, 70], abs=4)
    with rooms.changing(test.id) as (record, _):
        record.details["deadline"] -= 4 * 3600
    expect(tab.reload().page.get_by_role("timer")).to_have_text("Time is up")
    expect(page.get_by_label("Rules sheet")).to_have_value("Knock the ball past the tokens.")
    named(tab, "Undo").click()
    expect(page.locator(".gkt-status")).to_contain_text("frozen")
    named(tab, "Entry").click()
    named(tab, "Hand it in").click()
    expect(page.get_by_text("Handed in, as version 1.")).to_be_visible()
    tab.assert_clean()


def test_in_jupyterlab_the_table_works_by_keyboard_takes_a_deck_and_grades_the_sample(visit, lab):
    tab = visit(lab.page(["import gamekit as gk", "gk.table()"]), reduced_motion="reduce").run_all()
    page = tab.page
    settled(tab)

    def keys(*pressed):
        for key in pressed:
            page.keyboard.press(key)
            settled(tab)

    page.locator("[data-what=deck]").focus()
    keys("Enter", "3", "d", "1", "t", "f")
    expect(named(tab, "Card, 5 of clubs")).to_be_focused()
    x = Bench.mine().table.piles[-1].x
    keys("Shift+ArrowRight", "ArrowRight", "q")
    assert Bench.mine().table.piles[-1].x == x + 72
    keys("Delete", "Control+z")
    expect(named(tab, "Card, 5 of clubs")).to_be_visible()
    page.locator("[data-what=index]").focus()
    keys("Enter", "w")
    page.keyboard.type("<i>Gold</i>")
    keys("Enter")
    expect(named(tab, "Card, index card, <i>Gold</i>")).to_be_focused()
    page.locator("[data-what=page]").focus()
    keys("Enter", "r", " ", "ArrowRight", "ArrowDown", " ")
    assert Bench.mine().table.ink == {
        "page:0": [{"pen": "red", "points": [30, 30, 40, 30, 40, 40]}]
    }
    expect(page.locator(".jp-Cell")).to_have_count(2)

    named(tab, "Kit").click()
    deck = {"name": "cards.csv", "mimeType": "text/csv", "buffer": b"name;count\nGoblin;3"}
    page.locator(".gk input[type=file]").set_input_files(deck)
    expect(named(tab, "3 cards, face down")).to_be_visible()

    named(tab, "Entries to grade").click()
    named(tab, "Play it").click()
    expect(named(tab, "12 black tokens")).to_have_count(4)
    named(tab, "Grade").click()
    page.get_by_label("leave open").fill("Who deals first?\nMay I show nothing?")
    for ask, answer in (("anyone", "Yes"), ("new game", "No"), ("fun", "Yes"), ("Your grade", "B")):
        page.locator(".gk").get_by_label(ask).first.select_option(label=answer)
    named(tab, "Give the grade").click()
    expect(page.get_by_text("Graded B, with 2 open questions.")).to_be_visible()


def test_a_table_that_the_server_lost_comes_back_from_the_browser(visit, voila, home):
    here = f"import os, gamekit as gk\nos.environ['GAMEKIT_HOME'] = {str(home)!r}"
    url = voila.page([here, "gk.table()"])
    tab = visit(url, reduced_motion="reduce")
    settled(tab)
    take(tab, "die")
    tab.page.get_by_label("Rules sheet").fill("Roll high.")
    expect(tab.page.get_by_text("Saved.", exact=True)).to_be_visible()
    tab.until(
        lambda: any(
            "Roll high." in text for key, text in kept(tab.page).items() if "table-1" in key
        )
    )
    tab.page.goto("about:blank")
    erasing.erase("local")
    expect(named(tab.goto(url), "Bring it back")).to_be_visible()
    until_kept(tab, "table-1:lost-")
    named(tab.reload(), "Bring it back").click()
    expect(tab.page.get_by_label("Rules sheet")).to_have_value("Roll high.")
    assert [pile.kind for pile in Bench.mine().table.piles] == ["die"]
    tab.assert_clean()
