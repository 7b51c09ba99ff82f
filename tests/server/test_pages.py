"""The pages of `gamekit serve` and `gamekit lab`, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from gamekit.server.saving import WIDGET_VIEW, drop_dead_widgets
from tests.support import added_games
from tests.support.browser import PHONE, Serve

PLAY = ["import gamekit as gk\ngk.play('warm_up_dj')"]


@pytest.mark.browser
def test_the_gallery_leads_to_every_game_and_a_closed_tab_ends_its_kernel(visit, tmp_path):
    with Serve(env={"PYTHONPATH": str(added_games.install_in(tmp_path))}) as server:
        tab = visit(server.address)
        expect(tab.page.locator("a[href$='warm_up_dj.ipynb']").first).to_be_visible()
        tab.page.locator("a[href$='nim.ipynb']").first.click()
        tab.at_rest()
        expect(tab.page.get_by_role("heading", name="Nim", level=1)).to_be_visible()
        tab.assert_clean()

        key = tab.page.evaluate("jupyterapp.widgetManager.kernel.id")
        [kernel] = [kernel for kernel in server.kernels() if key in " ".join(kernel.cmdline())]
        tab.page.close(run_before_unload=True)
        kernel.wait(60)  # Sooner than an abandoned kernel would be ended.

        tab = visit(server.url("nim")).at_rest()
        kernels = server.kernels()
        server.process.terminate()
        assert server.process.wait(60) == 0
        assert not any(kernel.is_running() for kernel in kernels)
        expect(tab.page.get_by_role("link", name="Reload")).to_be_visible()
        said = server.log.partition("Press Ctrl+C to stop.")[2].strip()
        assert said == "gamekit has stopped. All that was saved will be there next time."


@pytest.mark.browser
@pytest.mark.parametrize("loads", [3, pytest.param(20, marks=pytest.mark.wide)])
def test_the_first_frame_appears_on_every_load(visit, voila, loads):
    url, tab = voila.page(PLAY), visit()
    for _ in range(loads):
        tab.goto(url).at_rest()
        assert tab.page.evaluate(
            """[...document.querySelectorAll(".gk-board canvas")].some(canvas => {
                const {width, height} = canvas;
                const {data} = canvas.getContext("2d").getImageData(0, 0, width, height);
                return new Set(new Uint32Array(data.buffer).filter((_, i) => i % 97 == 0)).size > 8;
            })"""
        )
    tab.assert_clean()


@pytest.mark.browser
def test_widgets_are_shown_by_a_browser_that_stalls_as_their_state_arrives(visit, voila):
    tab = visit()
    tab.page.add_init_script(
        """const send = WebSocket.prototype.send;
        let stalled = false;
        WebSocket.prototype.send = function (data) {
            if (stalled) return send.call(this, data);
            stalled = true;
            send.call(this, data);
            this.addEventListener("message", ({data}) => {
                if ((data.byteLength ?? data.length) < 5000) return;
                for (const end = Date.now() + 2200; Date.now() < end; );
            });
        };"""
    )
    cells = ["import ipywidgets", *[f"ipywidgets.Button(description='{n}')" for n in range(5)]]
    tab.goto(voila.page(cells))
    expect(tab.page.get_by_role("button")).to_have_text(list("01234"))
    tab.assert_clean()


@pytest.mark.browser
def test_the_scripts_that_few_pages_need_come_only_to_those_pages(visit, voila):
    tab, fetched = visit(), []
    tab.page.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))
    tab.goto(voila.page(PLAY)).at_rest()
    assert "bundle.js" in fetched
    assert not [name for name in fetched if name == "rest.js" or name.endswith(".voila.js")]

    cells = [
        "from IPython.display import JSON, Markdown\nMarkdown('```python\\nstones < 12\\n```')",
        "JSON({'hand_size': 5}, expanded=True)",
    ]
    tab.goto(voila.page(cells))
    expect(tab.page.locator("pre code")).to_have_text("stones < 12")
    expect(tab.page.locator(".jp-RenderedJSON")).to_contain_text("hand_size")
    assert "rest.js" in fetched
    tab.assert_clean()


@pytest.mark.browser
def test_what_cells_did_to_a_widget_before_the_page_came_is_shown(visit, voila):
    cells = [
        "import ipywidgets as w\nlog, more = w.Output(), w.Button()\nw.VBox([more, log])",
        "more.description = 'More'\nwith log:\n    print('from a cell')",
        "more.on_click(lambda _: log.append_stdout('from a click'))",
    ]
    tab = visit(voila.page(cells))
    tab.page.get_by_role("button", name="More").click()
    expect(tab.page.locator(".widget-output")).to_have_text("from a cell from a click")
    tab.assert_clean()


@pytest.mark.browser
def test_a_page_fits_a_phone_follows_the_system_and_can_fetch_nothing_from_elsewhere(visit, voila):
    wide = "|" + "a heading|" * 12 + "\n|" + "-|" * 12
    cells = [f"md:# Title\n$x^2$ {'w' * 99}\n\n{wide}", "print('x' * 300)", "1 / 0"]
    tab = visit(voila.page(cells), width=PHONE, dark=True)
    page, body = tab.page, tab.page.locator("body")
    expect(page.get_by_role("main")).to_contain_text("ZeroDivisionError: division by zero")
    expect(page.get_by_role("banner").get_by_role("link", name="All games")).to_be_visible()
    expect(page.locator("mjx-container")).to_be_visible()
    assert not tab.scrolls_sideways()
    expect(body).to_have_attribute("data-jp-theme-light", "false")
    page.emulate_media(color_scheme="light")
    expect(body).to_have_attribute("data-jp-theme-light", "true")
    tab.assert_clean()

    # To a browser, this same server under its other name is another site.
    refused = page.evaluate(
        """url => new Promise(resolve => {
            addEventListener("securitypolicyviolation", event => resolve(event.blockedURI));
            fetch(url).catch(() => {});
        })""",
        f"http://localhost:{voila.port}/",
    )
    assert refused.startswith("http://localhost")

    tab.goto(voila.url("warmup_dj"))
    expect(page.get_by_role("main")).to_contain_text('Did you mean "warm_up_dj.ipynb"?')


@pytest.mark.browser
def test_a_notebook_saved_in_jupyterlab_shows_its_board_with_no_kernel(visit, lab):
    tab = visit(lab.page(PLAY, "saved"), reduced_motion="reduce").run_all().at_rest()
    expect(tab.page.locator(".gk-still").first).to_be_hidden()
    tab.press("Pick", exact=False)
    expect(tab.page.locator(".gk-still img[alt^='Pick 4 from the crate']")).to_be_attached()
    tab.save().assert_clean()
    expect(tab.page.get_by_text("Jupyter news")).to_have_count(0)
    tab.page.goto("about:blank")
    lab.end_kernels()
    assert WIDGET_VIEW not in (lab.folder / "saved.ipynb").read_text()

    tab.goto(lab.url("saved"))
    expect(tab.page.get_by_alt_text("Pick 4 from the crate")).to_be_visible()
    expect(tab.page.get_by_text("Error displaying widget")).to_have_count(0)


def test_saving_drops_only_a_widget_that_has_a_still_copy():
    view, text = {"data": {WIDGET_VIEW: {}}}, {"text": "gk-still"}
    still = {"data": {"text/html": ['<div class="gk-still">', "</div>"]}}
    cells = [{"outputs": [view, text, view, view, still, view]}, {"source": "prose"}]
    model = json.loads(json.dumps({"type": "notebook", "content": {"cells": cells}}))
    drop_dead_widgets(model=model, path="a.ipynb", contents_manager=None)
    assert model["content"]["cells"] == [{"outputs": [view, text, view, still, view]}, cells[1]]
