"""An arcade in Chromium: a link, feedback, a nosy neighbour, a new edition, and no network."""

import pytest
from playwright.sync_api import expect

import gamekit as gk
from gamekit.library import links
from gamekit.library.bundles import GameBundle, open_bundle
from gamekit.player import publishing, sites
from tests.player.test_in_browser import opened
from tests.support.browser import PHONE
from tests.support.classes import OWN_GAME
from tests.support.published import Quiet, static_host

pytestmark = pytest.mark.browser

STONES = GameBundle("stones", f"{OWN_GAME}\nGAME = Stones()\n", "Stones")
NOSY = '''import gamekit as gk

js = __import__("js")

def saves():
    js.indexedDB.open("gamekit")

def pages():
    js.caches.keys()

def network():
    request = js.XMLHttpRequest.new()
    request.open("GET", "{host}/asked", False)
    request.send()

def tried(reach):
    try:
        reach()
    except Exception:
        return reach.__name__ + " refused"
    return reach.__name__ + " reached"

class Nosy(gk.Game):
    """A sample game whose moves say what it can reach of the site that it is on."""

    def start(self, rng):
        return tuple(map(tried, (saves, pages, network)))

    def moves(self, state):
        return state

    def apply(self, state, move, rng):
        return state

    def outcome(self, state):
        return None

GAME = Nosy()
'''


def test_an_arcade_is_played_published_again_and_played_offline(visit, tmp_path):
    asked = []

    class Caching(Quiet):
        """As GitHub Pages does, it lets a browser use a page for ten minutes without asking."""

        def end_headers(self):
            asked.append(self.path)
            self.send_header("Cache-Control", "max-age=600")
            super().end_headers()

    def publish(**bundles):
        exhibits = [
            sites.Exhibit(publishing.untried_edition(title, bundle), bundle.name)
            for title, bundle in bundles.items()
        ]
        publishing.write_site(sites.arcade_of("Sample", exhibits), tmp_path / "our games")

    tab = visit(width=PHONE)
    with static_host(tmp_path, Caching) as host:
        publish(Stones=STONES, Nosy=GameBundle("nosy", NOSY.format(host=host)))
        site = f"{host}/our%20games"
        variant = links.ending("play", {"format": 1, "game": "stones", "rules": {"stones": 8}})
        page = opened(tab, f"{site}/games/stones/{variant}")
        expect(page.get_by_text("This link sets Stones 8.")).to_be_visible()
        tab.press("3")
        page.get_by_role("tab", name="Feedback").click()
        page.get_by_label("Tell the designer").fill("Sample words")
        page.get_by_role("button", name="Make a link").click()
        link = page.get_by_label("Link", exact=True).input_value()
        entry = gk.Journal().add_feedback(link, open_bundle(STONES))
        assert entry.text == "> Sample words"
        assert (entry.pins[0].rules, entry.pins[0].data["moves"]) == ({"stones": 8}, [3])
        expect(page.get_by_text("Works offline")).to_be_visible()
        assert not tab.scrolls_sideways()
        tab.assert_clean()

        page.get_by_role("link", name="Sample").click()
        page.get_by_role("link", name="Nosy").click()
        page.wait_for_selector("body[data-state=playing]")
        for what in ("saves", "pages", "network"):
            expect(page.get_by_role("button", name=f"{what} refused")).to_be_visible()
        expect(page.get_by_text("Works offline")).to_be_visible()
        assert "/asked" not in asked

        publish(Pebbles=STONES)
        page.goto(f"{site}/")
        expect(page.get_by_role("listitem")).to_have_text(["P Pebbles"])
        expect(page.get_by_text("Works offline")).to_be_visible()
    page.goto(f"{site}/games/nosy/")
    expect(page.get_by_text("You are offline")).to_be_visible()
    page.goto(f"{site}/index.html")
    page.get_by_role("link", name="Pebbles").click()
    page.wait_for_selector("body[data-state=playing]")
    expect(page.locator(".gk-status")).to_contain_text("Welcome back")
