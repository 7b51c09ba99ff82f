"""What a person does on a page that may hold hidden copies of a control, as class pages do."""

from playwright.sync_api import expect


def press(tab, *names, exact=True):
    for name in names:
        tab.page.get_by_role("button", name=name, exact=exact).filter(visible=True).first.click()


def go(tab, name):
    """Open one of the tabs of a class page or a dashboard."""
    tab.page.locator(".gkc-tabs").get_by_role("button", name=name).click()


def fill(tab, label, text):
    tab.page.get_by_role("textbox", name=label).filter(visible=True).first.fill(text)


def sees(tab, text):
    expect(tab.page.get_by_text(text).filter(visible=True).first).to_be_visible()


def change_rule(tab, rule, value):
    press(tab, "Change")
    fill(tab, rule, str(value))
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator(".gk-rule.gk-changed").filter(visible=True).first).to_be_visible()


def downloaded(tab, name):
    with tab.page.expect_download() as download:
        press(tab, name)
    return download.value.path().read_bytes()


def upload(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
