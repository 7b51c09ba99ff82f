"""Cards, tokens, boards and rules for the real table."""

import re
import zlib

import pytest
from PIL import Image

import gamekit as gk
from gamekit.cli import main
from gamekit.parts.decks.faces import card_words, own_card
from gamekit.parts.decks.proofs import card_picture
from gamekit.scene import Circle, Rect, Scene, Text
from gamekit.scene import Image as Picture
from gamekit.scene.things import Group

MM = 72 / 25.4
RED, BLUE = (255, 0, 0), (0, 0, 255)


def pages_of(file):
    """For each page, its pictures as (x, y, width, height) in millimetres, and its lines' ends."""
    streams = re.findall(rb"stream\n(x\x9c.*?)\nendstream", file.read_bytes(), re.DOTALL)
    pages = [page.decode() for page in map(zlib.decompress, streams) if b" Do" in page]

    def found(pattern, page):
        return [[float(n) / MM for n in one] for one in re.findall(pattern, page)]

    return [
        (
            [(x, y, w, h) for w, h, x, y in found(r"q (\S+) 0 0 (\S+) (\S+) (\S+) cm", page)],
            found(r"(\S+) (\S+) m (\S+) (\S+) l S", page),
        )
        for page in pages
    ]


def everything(things):
    for thing in things:
        yield from everything(thing.things) if isinstance(thing, Group) else [thing]


def plain_face(card):
    return Scene(63, 88, [Circle(31, 44, 9), Text(31, 70, card.name, size=6)], background=card.ink)


@pytest.mark.parametrize(("paper", "across"), [("a4", 210), ("letter", 215.9)])
@pytest.mark.parametrize(("size", "bleed"), [("poker", 0), ("tarot", 3), ((50, 80), 1.5)])
def test_each_back_lies_behind_its_front(tmp_path, paper, across, size, bleed):
    deck = gk.Deck.from_text("name,count\nAnt,11", size=size, back="navy")
    pages = pages_of(deck.save_pdf(tmp_path / "cards.pdf", paper, bleed=bleed))
    fronts, backs = ([box for boxes, _ in pages[at::2] for box in boxes] for at in (0, 1))
    assert len(fronts) == len(backs) == 11
    for (x, y, width, height), back in zip(fronts, backs, strict=True):
        assert back == pytest.approx((across - x - width, y, width, height), abs=0.02)


def test_backs_can_be_left_out(tmp_path):
    deck = gk.Deck.from_text("name\nAnt", back="navy")
    assert len(pages_of(deck.save_pdf(tmp_path / "cards.pdf", backs=False))) == 1


def test_with_bleed_the_cut_marks_are_a_cards_width_apart_and_inside_its_picture(tmp_path):
    deck = gk.Deck.from_text("name\nAnt", size="bridge")
    [([(x, _, width, height)], lines)] = pages_of(deck.save_pdf(tmp_path / "a.pdf", bleed=3))
    cuts = sorted({round(line[0], 1) for line in lines if line[0] == line[2]})
    assert (width, height) == pytest.approx((63, 95), abs=0.02)
    assert cuts[:2] == pytest.approx([x + 3, x + 60], abs=0.1)


def test_an_icon_stands_in_the_text_as_a_picture_and_is_read_out_as_a_word(tmp_path):
    Image.new("RGB", (9, 9), "gold").save(tmp_path / "coin.png")
    (tmp_path / "cards.csv").write_text("name,cost,text\nMine,2{coin},Gain {Coin}{coin} now")
    deck = gk.Deck(tmp_path / "cards.csv", count=1, icons={"coin": "coin.png"})
    things = list(everything(own_card("Mine", deck, None)))
    assert sum(isinstance(thing, Picture) for thing in things) == 3
    words = [thing.text.strip() for thing in things if isinstance(thing, Text)]
    assert words == ["Mine", "Gain", "now", "2", "COST"]
    assert "{" not in card_words("Mine", deck)


def test_an_unknown_or_undrawn_icon_is_named(tmp_path, capsys):
    deck = gk.Deck.from_text("name,text\nMine,{coins} {gem}", icons={"coin": "$", "gem": "gem.png"})
    deck.save_pdf(tmp_path / "cards.pdf")
    said = capsys.readouterr().err
    assert "row 2: there is no icon called {coins}" in said and 'Did you mean "coin"' in said
    assert 'The icon {gem} is left as a word. There is no file "gem.png"' in said


def test_a_face_of_ones_own_is_the_same_on_paper_and_on_a_dark_screen():
    deck = gk.Deck.from_text("name,ink\nAnt,red", face=plain_face)
    assert card_picture("Ant", deck, 63).getpixel((0, 0)) == RED
    card = Scene(70, 98, [Group(own_card("Ant", deck, None), 35, 49)], background="white")
    assert card.png(dark=True) == card.png()
    assert any(isinstance(t, Circle) for t in everything(gk.looks.hand(["Ant"], deck=deck).things))


@pytest.mark.parametrize(
    ("design", "said"),
    [
        ({"size": "taro"}, 'Did you mean "tarot"'),
        ({"size": (5, 80)}, "from 10 to 260 millimetres"),
        ({"size": (250, 250)}, "does not fit on a4 paper"),
        ({"back": 5}, "back is a colour"),
        ({"back": "back.png"}, r'There is no file ".*back\.png"'),
        ({"icons": ["coin"]}, "icons gives each a picture"),
        ({"face": Scene(9, 9)}, "with no brackets"),
        ({"face": lambda card: None}, 'card "Ant". It gave None: end it with return Scene'),
        ({"face": lambda card: card.powr}, r'(?s)card "Ant".*no column "powr".*line \d+'),
    ],
)
def test_a_design_that_cannot_be_printed_is_refused_with_the_fix(tmp_path, design, said):
    with pytest.raises(gk.GameError, match=said):
        gk.Deck.from_text("name\nAnt", **design).save_pdf(tmp_path / "cards.pdf")
    assert not list(tmp_path.iterdir())


def test_tabletop_sheets_hold_every_copy_in_order_and_end_with_the_back(tmp_path, capsys):
    rows = "name,count,ink\nAnt,68,red\nBee,3,blue"
    deck = gk.Deck.from_text(rows, face=plain_face, back="lime")
    full, rest, back = map(Image.open, deck.save_tabletop(tmp_path / "deck.png"))
    said = re.findall(r"Width (\d+), Height (\d+) and Number (\d+)", capsys.readouterr().out)
    (_, _, first), (across, down, second) = [map(int, line) for line in said]

    def corners(sheet, across, down):
        wide, high = sheet.width // across, sheet.height // down
        return [
            sheet.getpixel((x * wide + 3, y * high + 3)) for y in range(down) for x in range(across)
        ]

    assert (first, second) == (69, 2) and max(full.size) <= 4096
    assert corners(full, 10, 7) == [RED] * 68 + [BLUE, (0, 255, 0)]
    assert corners(rest, across, down)[:2] == [BLUE] * 2 and min(across, down) >= 2
    assert back.getpixel((0, 0)) == (0, 255, 0)


def test_each_different_card_gets_a_png_of_its_own_whatever_its_name(tmp_path):
    (sheet := tmp_path / "cards.csv").write_text("name,count\n../Ant,2\nant,1\n?,1")
    assert main(["print", str(sheet), "--size", "square", "--pngs", str(tmp_path / "out")]) == 0
    files = sorted((tmp_path / "out").iterdir())
    assert [file.name for file in files] == ["1-Ant.png", "2-ant.png", "3-card.png"]
    assert Image.open(files[0]).size == (827, 827)  # 70 mm at 300 to the inch.


def test_a_boards_pages_add_up_to_its_size_with_a_centimetre_of_overlap(tmp_path):
    scene = Scene(400, 300, [Rect(10, 10, 380, 280, fill="teal")])
    boxes = [boxes[0] for boxes, _ in pages_of(gk.save_pdf(scene, tmp_path / "b.pdf", width=40))]
    assert len(boxes) == 4
    assert boxes[0][2] + boxes[1][2] - 10 == pytest.approx(400, abs=0.05)
    assert boxes[0][3] + boxes[2][3] - 10 == pytest.approx(300, abs=0.05)
    assert len(pages_of(gk.save_pdf(gk.Board.hexes(4, 3), tmp_path / "b.pdf"))) == 1
    with pytest.raises(gk.GameError, match=r"limit is 40\. The width is in centimetres"):
        gk.save_pdf(scene, tmp_path / "b.pdf", width=400)


@pytest.mark.parametrize("name", ["gridiron", "face_off", "rail_maze", "dinner_party"])
def test_rules_with_tables_and_code_are_printed(tmp_path, name):
    assert main(["print", name, "-o", str(tmp_path / "rules.pdf")]) == 0
    assert b"Nunito" in (tmp_path / "rules.pdf").read_bytes()


def test_a_letter_that_the_rules_typeface_lacks_is_reported(tmp_path, capsys):
    class Hunt(gk.Game):
        """Find the 🐉. <img src="secret.png"> ![map](map.png)"""

    gk.save_pdf(Hunt, tmp_path / "rules.pdf")
    assert "has no 🐉" in capsys.readouterr().err
