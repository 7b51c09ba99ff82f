"""What one person may see of a table. Nothing else of it is sent to their browser."""

from typing import Any

from markupsafe import Markup

from gamekit.classroom.table.entry import Entry
from gamekit.classroom.table.ink import COLOURS, LETTERING
from gamekit.classroom.table.own_deck import OwnDeck
from gamekit.classroom.table.pieces import (
    HEIGHT,
    SHEETS,
    SIZES,
    WIDTH,
    Pile,
    Table,
    counted,
    family,
)
from gamekit.parts.card_faces import BLACK, STOCK, draw_card
from gamekit.parts.cards import Card
from gamekit.parts.words import joined
from gamekit.scene import Circle, Group, Line, Rect, Scene, Text
from gamekit.scene.scene import picture_html

FELT = "#1f6350"


def card_view(table: Table, deck: OwnDeck | None, name: str, up: bool = True) -> dict[str, str]:
    """`face` names a picture. A card that is face down has only the back of its kind."""
    kind = family(name)
    if not up:
        return {"face": f"back:{kind}", "words": "face down"}
    which = name.split(":")[1]
    if kind == "deck":
        return {"face": f"deck:{which}", "words": Card(which).name}
    if kind == "own" and deck:
        face = deck.cards[int(which)]
        return {"face": f"own:{face}", "words": deck.faces[face]["words"]}
    text = table.writing.get(name, "")
    return {"face": "index", "words": f"index card, {text or 'blank'}", "text": text}


def pile_view(table: Table, deck: OwnDeck | None, pile: Pile) -> dict[str, Any]:
    seen: dict[str, Any] = {name: getattr(pile, name) for name in ("id", "kind", "x", "y", "count")}
    words = counted(pile.count, pile.kind)
    if pile.kind == "cards":
        top = card_view(table, deck, *pile.cards[-1])
        seen |= {"top": top, "sideways": pile.sideways}
        words = f"{words}, {top['words']}" if pile.count > 1 else f"Card, {top['words']}"
    elif pile.kind == "die":
        seen["number"], words = pile.number, f"Die showing {pile.number}"
    elif pile.kind in SHEETS:
        seen["sheet"] = pile.sheet
        lettering = [s["text"] for s in table.ink.get(pile.sheet, ()) if "text" in s]
        title = f"Page {pile.number + 1}" if pile.kind == "page" else "Whiteboard"
        words = ", ".join([title, *lettering])
    elif not pile.is_tokens:
        words = pile.kind.capitalize()
    return seen | {"words": words}


def view(
    table: Table, deck: OwnDeck | None, me: str, names: dict[str, str], hand_id: object = None
) -> dict[str, Any]:
    """Of this person's hands, only the one that they have picked up is shown."""
    mine = [hand for hand in table.hands if hand.holder == me]
    held = next((hand for hand in mine if hand.id == hand_id), mine[0] if mine else None)
    hands = []
    for hand in table.hands:
        same = [other for other in table.hands if other.holder == hand.holder]
        name = "You" if hand.holder == me else names.get(hand.holder, "Empty seat")
        name += f" {same.index(hand) + 1}" * (len(same) > 1)
        hands.append({"id": hand.id, "name": name, "count": len(hand.cards), "mine": hand in mine})
    amounts = table.amounts()
    return {
        "piles": [pile_view(table, deck, pile) for pile in table.piles],
        "hands": hands,
        "hand": held and held.id,
        "held": [card_view(table, deck, n) | {"card": n} for n in (held.cards if held else ())],
        "box": {kind: left for kind, left in table.box().items() if left or amounts.get(kind)},
        "ink": {p.sheet: table.ink.get(p.sheet, []) for p in table.piles if p.kind in SHEETS},
        "sides": table.kit.sides,
    }


def picture(table: Table, deck: OwnDeck | None = None) -> Scene:
    """The table as an onlooker sees it, for a saved notebook."""
    piles = sorted(table.piles, key=lambda pile: pile.kind not in SHEETS)
    things = [Group(_drawn(table, deck, pile), pile.x, pile.y) for pile in piles]
    text = "; ".join(pile_view(table, deck, pile)["words"] for pile in piles) or "An empty table"
    return Scene(WIDTH, HEIGHT, things, background=FELT, text=text)


def setup_html(data: Any) -> str:
    """A handed-in set-up as an onlooker sees it, with the pieces that it uses. It has no script."""
    entry = Entry.from_data(data)
    table = entry.table
    facts = [f"It uses {', '.join(entry.uses()) or 'nothing from the box'}."]
    if held := [counted(len(hand.cards), "cards") for hand in table.hands if hand.cards]:
        facts.append(f"The hands hold {joined(held)}.")
    drawn = picture_html(picture(table, entry.deck), 800)
    return Markup("<figure>{}<figcaption>{}</figcaption></figure>").format(drawn, " ".join(facts))


def _drawn(table: Table, deck: OwnDeck | None, pile: Pile) -> list[Any]:
    across, down = SIZES[pile.kind]
    paper = Rect(-across / 2, -down / 2, across, down, radius=8, fill=STOCK)
    if pile.kind in SHEETS:
        strokes = [_stroke(stroke) for stroke in table.ink.get(pile.sheet, ())]
        return [paper, Group(strokes, -across / 2, -down / 2)]
    if pile.kind == "die":
        return [paper, Text(0, 0, pile.number, size=28, bold=True, fill=BLACK)]
    if pile.kind == "cards":
        (name, up), top = pile.cards[-1], card_view(table, deck, *pile.cards[-1])
        if up and family(name) != "deck":
            text = top.get("text", top["words"])[:60]
            return [paper, Text(0, 0, text, size=11, fill=BLACK, wrap=across - 8)]
        return [draw_card(name.split(":")[1] if up else None, 0, 0, across)]
    fill = {"black": BLACK, "white": STOCK, "bat": "#d12a44", "ball": "#ffa63d"}[pile.kind]
    count = Text(0, 0, pile.count, size=18, bold=True, fill=STOCK if fill == BLACK else BLACK)
    return [Circle(0, 0, across / 2, fill=fill), *[count] * (pile.count > 1)]


def _stroke(stroke: dict[str, Any]) -> Any:
    points, colour = stroke["points"], COLOURS[stroke["pen"]]
    if "text" in stroke:
        return Text(points[0], points[1], stroke["text"], size=LETTERING, fill=colour, align="left")
    places = list(zip(points[::2], points[1::2], strict=True))
    return Line([places[0], *places], stroke=colour, line_width=3)
