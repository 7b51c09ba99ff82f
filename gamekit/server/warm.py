"""What a spare kernel loads while it waits for a page.

Only imports and a template: a warm kernel has run no cell and read nothing stored, so it fits any
page and any visitor. It follows that these must not read the visitor's environment as they load.
"""

import gc


def warm_up() -> None:
    gc.disable()
    try:
        _load()
    finally:
        gc.freeze()  # All this stays for good, so no collection need pause a game to look at it.
        gc.enable()


def _load() -> None:
    # ruff: noqa: F401
    import nh3
    import PIL.Image
    import PIL.ImageFont
    import sqlalchemy.dialects.sqlite

    import gamekit.api.games
    import gamekit.api.journal
    import gamekit.api.lab
    import gamekit.classroom.markup
    import gamekit.parts.card_faces
    import gamekit.scene.svg
    import gamekit.store.shelves
    import gamekit.widgets.board.play
    import gamekit.widgets.gallery
    import gamekit.widgets.lab.asking
    from gamekit.classroom.journal import journal_html
    from gamekit.parts import html

    html.prepare(journal_html.__file__, journal_html.TEMPLATE)
    gamekit.widgets.kit.page_has_typeface = True
