import pytest
from playwright.sync_api import expect

from tests.support.duel import SOURCE
from tests.support.sounds import CASES, beep
from tests.support.stages import begin, plays_on

pytestmark = pytest.mark.browser

# A stand-in for navigator.getGamepads, and a note of each recording that is played.
SPIES = """
window.pads = [];
navigator.getGamepads = () => pads;
window.plugIn = () => {
    const buttons = Array.from({length: 17}, () => ({pressed: false}));
    pads.push({index: pads.length, connected: true, mapping: "standard", axes: [0, 0], buttons});
    dispatchEvent(new Event("gamepadconnected"));
};
window.played = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...when) {
    window.speaker = this.context;
    played.push([Math.round(this.buffer.duration * 4) / 4, this.loop]);
    return start.apply(this, when);
};
"""
CELL = """
from dataclasses import replace
DASH, THEME = gk.Sound({wav!r}) + gk.Sound({mp3!r}), gk.Sound({ogg!r})

class Loud(Duel):
    def look(self, view, screen):
        return replace(super().look(view, screen), music=THEME)

gk.play(Loud(wall=100_000))
"""


def test_two_people_play_with_keys_a_gamepad_and_sound_files(visit, voila, tmp_path):
    (wav := tmp_path / "dash.wav").write_bytes(beep(0.25))
    files = {"wav": str(wav), "mp3": str(CASES / "beep.mp3"), "ogg": str(CASES / "beep.ogg")}
    tab = visit()
    tab.context.add_init_script(SPIES)
    tab.goto(voila.page([SOURCE + CELL.format(**files)])).at_rest()
    page, board = tab.page, tab.page.locator(".gk-board")
    second, held = page.get_by_role("group", name="Player 2"), board.locator(".gk-status")
    second.get_by_role("button", name="Person").click()
    expect(second).to_contain_text("EnterDash")

    begin(tab, "Play")
    for key in ("d", "s", "ArrowUp", "Enter"):
        page.keyboard.down(key)
    expect(held).to_have_text("down right/space up")
    for key in ("s", "ArrowUp", "Enter"):
        page.keyboard.up(key)
    expect(held).to_have_text("right/")
    page.keyboard.up("d")
    page.keyboard.press("Space")
    page.wait_for_function("played.length === 5")
    heard = sorted(map(tuple, page.evaluate("played")))
    assert heard == [(0.25, False)] * 2 + [(0.5, False)] * 2 + [(0.5, True)]
    assert sum(wav.read_bytes() in frame for frame in tab.received) == 1

    page.evaluate("plugIn(); pads[0].axes[0] = -1")
    expect(second).to_contain_text("Gamepad 1")
    expect(held).to_have_text("/left")
    page.evaluate("pads[0].buttons[9].pressed = true")
    expect(board).to_have_attribute("data-phase", "paused")

    # As iOS leaves it after a locked screen.
    page.evaluate("""async () => {
        await speaker.suspend();
        Object.defineProperty(speaker, "state", {value: "interrupted", configurable: true});
        speaker.onstatechange = () => delete speaker.state;
    }""")
    page.locator(".gk-bridge").click()
    page.wait_for_function("speaker.state === 'running'")
    plays_on(tab, 2)

    tab.reload().at_rest()
    expect(second.get_by_role("button", name="Person")).to_have_attribute("aria-pressed", "true")
    tab.assert_clean()
