"""What the makers of pictures share."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

from PIL import Image, ImageOps
from playwright.sync_api import Browser, Locator

from tests.support.browser import Tab
from tests.support.manual import DOCS
from tests.support.steps import change_rule, press

Maker = Callable[[Browser], None]
FOLDER = DOCS / "pictures"
MAKERS: dict[str, Maker] = {}
WIDEST = 1100


def makes(*pictures: str) -> Callable[[Maker], Maker]:
    def register(maker: Maker) -> Maker:
        MAKERS.update(dict.fromkeys(pictures, maker))
        return maker

    return register


def save(name: str, png: bytes, margin: int = 0) -> None:
    """With 256 colours, since every install carries these."""
    picture = Image.open(BytesIO(png)).convert("RGB")
    picture = ImageOps.expand(picture, margin, "white")
    picture.thumbnail((WIDEST, 4000), Image.Resampling.LANCZOS)
    few = picture.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    few.save(FOLDER / name, optimize=True)
    print(name, flush=True)


def calm_tab(browser: Browser, url: str | None = None, **options: Any) -> Tab:
    return Tab(browser, url, reduced_motion="reduce", **options)


def shoot(name: str, tab: Tab, part: str | Locator = "", height: int = 800) -> None:
    """The top of the page, or of one part of it, once it has settled."""
    page = tab.page
    page.mouse.move(0, 0)
    page.wait_for_timeout(900)
    if not part:
        page.evaluate("scrollTo(0, 0)")
        box = {"x": 0, "y": 0, "width": page.viewport_size["width"], "height": height}
    else:
        found = page.locator(part).filter(visible=True).last if isinstance(part, str) else part
        found.evaluate("part => part.scrollIntoView({block: 'start'})")
        box = found.bounding_box()
        box["y"] += page.evaluate("scrollY")
        box["height"] = min(box["height"], height)
    save(name, page.screenshot(clip=box, full_page=True), margin=12 if part else 0)


def playtest(tab: Tab) -> None:
    """Press the button, and wait for the whole report."""
    press(tab, "Playtest it")
    tab.page.get_by_role("button", name="Stop", exact=True).wait_for()
    tab.page.get_by_role("button", name="Stop", exact=True).wait_for(state="hidden")
    tab.page.get_by_role("button", name="Pin in the journal").first.wait_for()


def change_and_playtest(tab: Tab, rule: str, value: int) -> None:
    change_rule(tab, rule, value)
    press(tab, "Playtest")
    playtest(tab)
