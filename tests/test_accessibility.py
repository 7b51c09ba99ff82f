import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.browser import LAPTOP, PHONE

pytestmark = pytest.mark.browser


def serious_faults(page):
    found = Axe().run(page).response["violations"]
    return [
        f"{fault['id']}: {node['html'][:160]} {node['failureSummary']}"
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


@pytest.mark.parametrize(
    ("name", "width", "dark"),
    [
        ("index", PHONE, True),
        ("warm_up_dj", LAPTOP, False),
        ("invaders", PHONE, True),
        ("class", PHONE, False),
        ("dashboard", LAPTOP, True),
        ("rooms", LAPTOP, False),
        ("design_test", LAPTOP, False),
    ],
)
def test_axe_finds_no_serious_fault_on_a_page_with_its_tabs_opened(visit, voila, name, width, dark):
    tab = visit(voila.page(name), width=width, dark=dark, reduced_motion="reduce")
    tab.page.locator(".gk").first.wait_for()
    if tab.page.locator(".gk-board").count():
        tab.at_rest()
    faults = serious_faults(tab.page)
    for button in tab.page.locator(".gk-tab-bar").first.locator(".gk-tab").all()[1:]:
        button.click()
        tab.until(lambda button=button: button.get_attribute("aria-pressed") == "true")
        faults += serious_faults(tab.page)
    assert sorted(set(faults)) == []
    assert not tab.scrolls_sideways()
    tab.assert_clean()
