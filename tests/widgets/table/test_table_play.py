"""What games between players ask of the board: seats, secrets, typed moves, sound and reloads."""

import pytest
from playwright.sync_api import expect

import gamekit as gk
from tests.support.browser import PHONE

pytestmark = pytest.mark.browser

TWO_PEOPLE = 'seats=["person", "person"]'
COUNT_TONES = """
    window.tones = 0;
    const start = AudioScheduledSourceNode.prototype.start;
    AudioScheduledSourceNode.prototype.start = function (...all) {
        window.tones += 1;
        return start.apply(this, all);
    };
"""


@pytest.fixture
def sit(visit, voila):
    def open_table(*cells, script="", **options):
        tab = visit(reduced_motion="reduce", **options)
        tab.context.add_init_script(script)
        return tab.goto(voila.page(["import gamekit as gk", *cells])).at_rest()

    return open_table


def position(tab, board=0):
    """The position in words, as a screen reader has it."""
    return tab.page.locator(".gk-board").nth(board).locator(".gk-unseen")


def status(tab):
    return tab.page.locator(".gk-status").first


def enter(tab, text):
    box = tab.page.locator(".gk-typed input").first
    box.fill(text)
    box.press("Enter")


def test_a_curtain_falls_between_two_people_and_hides_both_hands(sit):
    hands = gk.Match(gk.load("face_off", players=2, tokens=10), seed=4).state.hands
    tab = sit(f'gk.play(gk.load("face_off", players=2, tokens=10), 4, {TWO_PEOPLE})', width=PHONE)

    def ever_sent(hand):
        return [any(card.name.encode() in frame for frame in tab.received) for card in hand]

    expect(status(tab)).to_have_text("Pass the device to Player 1.")
    assert not any(ever_sent(hands[0] + hands[1]))
    tab.press("I am Player 1")
    expect(position(tab)).to_contain_text(hands[0][0].name)
    assert all(ever_sent(hands[0]))

    tab.press("Bet 3")
    expect(status(tab)).to_have_text("Pass the device to Player 2.")
    expect(position(tab)).not_to_contain_text("Your hand")
    assert not any(ever_sent(hands[1]))
    tab.press("I am Player 2")
    expect(position(tab)).to_contain_text(hands[1][0].name)
    expect(position(tab)).not_to_contain_text(hands[0][0].name)

    # A showdown is there for all to see, so no curtain comes between its turns.
    tab.press("Keep 3").press("Next hand")
    expect(status(tab)).to_have_text("Go on when you have seen the cards.")
    assert not tab.scrolls_sideways()
    tab.assert_clean()


def test_a_match_in_progress_resumes_after_a_reload_with_its_seats(sit):
    tab = sit('gk.play("letter_boxes")').press("Against a computer bidder").press("Box K")
    tab.page.keyboard.press("q")
    expect(position(tab)).to_contain_text("Box Q held")
    # The kernel answers in order, so once this is refused the last move has been stored.
    tab.page.keyboard.press("k")
    expect(status(tab)).to_have_text("Box K has gone already. Pick another.")
    before = position(tab).text_content()

    tab.reload().at_rest()
    expect(status(tab)).to_contain_text("Welcome back")
    expect(position(tab)).to_have_text(before)
    tab.press("Box A").press("Box B")
    expect(position(tab)).to_contain_text("The offer is")


def test_a_double_click_counts_once_and_a_typed_offer_is_taken_or_refused(sit):
    tab = sit(f'gk.play("letter_boxes", 1, {TWO_PEOPLE})')
    # Both clicks are made before the kernel can answer the first.
    box = tab.page.get_by_role("button", name="Box A", exact=True)
    box.evaluate("box => { box.click(); box.click(); }")
    expect(status(tab)).to_contain_text("double click")
    expect(position(tab)).to_contain_text("remove 3 boxes")

    tab.press("Box B").press("Box C").press("Box D")
    enter(tab, "a lot")
    expect(status(tab)).to_contain_text("not a whole number")
    enter(tab, "1,500")
    expect(position(tab)).to_contain_text("The offer is $1,500.")
    tab.assert_clean()


def test_moves_make_sounds_until_the_one_mute_switch_is_thrown(sit):
    board = f'gk.play("letter_boxes", 1, {TWO_PEOPLE})'
    tab = sit(board, 'gk.play("face_off", 1)', script=COUNT_TONES).press("Box A")
    tab.page.wait_for_function("window.tones > 0")

    tab.page.get_by_role("button", name="Sound: on").first.click()
    expect(tab.page.get_by_role("button", name="Sound: off")).to_have_count(2)
    heard = tab.page.evaluate("window.tones")
    tab.press("Box B").press("Box C")
    assert tab.page.evaluate("window.tones") == heard

    tab.reload()
    tab.page.get_by_role("button", name="Sound: off").first.click()
    tab.at_rest().press("Box D")  # The game comes back as it was left.
    tab.page.wait_for_function("window.tones > 0")
