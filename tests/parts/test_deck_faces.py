"""A card shows what its sheet shows, and whatever is left out or guessed is said."""

import datetime
import shutil
from pathlib import Path

import openpyxl
import pytest
from PIL import Image

import gamekit as gk
from gamekit.classroom.table.own_deck import OwnDeck, UploadedDeck
from gamekit.cli import main
from gamekit.parts.decks.faces import card_words, own_face
from gamekit.parts.decks.proofs import card_picture
from gamekit.parts.spreadsheets import cell_formats
from gamekit.scene import Group, Text, glyphs
from gamekit.scene.lettering import break_lines, set_text
from gamekit.widgets.table.deck_loader import DeckLoader

CASES = Path(__file__).parents[1] / "cases" / "decks"
NO_FONT_HAS = "\U0010fffd"


def texts(deck, name):
    def within(things):
        for thing in things:
            yield from within(thing.things) if isinstance(thing, Group) else [thing]

    return [thing for thing in within(own_face(name, deck, None)) if isinstance(thing, Text)]


def words(deck, name):
    return [text.text for text in texts(deck, name)]


@pytest.fixture
def printed(tmp_path, capsys):
    """What `gamekit print` says, once it has written a PDF."""

    def run(file, *options):
        assert main(["print", str(file), "-o", str(tmp_path / "out.pdf"), *options]) == 0
        assert (tmp_path / "out.pdf").read_bytes().startswith(b"%PDF")
        return "".join(capsys.readouterr())

    return run


def test_a_sheet_that_was_left_out_is_named_and_can_be_chosen(printed):
    file = CASES / "deck-two-sheets.xlsx"
    assert 'add --sheet "Events"' in printed(file)
    assert printed(file, "--sheet", "events").startswith("Wrote 4 cards")
    assert 'write sheet="Events"' in gk.Deck(file).notes[0]
    chosen = gk.Deck(file, sheet="Events")
    assert (chosen.cards, chosen.notes) == (("Storm",) * 4, [])
    with pytest.raises(gk.GameError, match='Did you mean "Events"'):
        gk.Deck(file, sheet="Event")


def test_a_hidden_sheet_is_named_and_an_empty_one_is_not(tmp_path):
    book = openpyxl.load_workbook(CASES / "deck-two-sheets.xlsx")
    book["Events"].sheet_state = "hidden"
    book.create_sheet("Sheet3")
    book.save(tmp_path / "cards.xlsx")
    [note] = gk.Deck(tmp_path / "cards.xlsx").notes
    assert '"Events"' in note and "Sheet3" not in note


@pytest.mark.parametrize("column", ["Amount", "Duplication"])
def test_a_deck_with_no_count_says_so_and_the_column_can_be_named(column, capsys, printed):
    file = CASES / f"deck-{column.lower()}.csv"
    assert len(gk.Deck(file)) == 2
    assert f'write count="{column}"' in capsys.readouterr().err
    assert gk.Deck(file, count=column).cards == ("Copper",) * 6 + ("Silver",) * 2
    assert len(gk.Deck(file, count=3)) == 6
    assert capsys.readouterr().err == ""
    assert printed(file, "--count", column).startswith("Wrote 8 cards")


def test_card_numbers_under_a_hash_are_not_copies():
    assert gk.Deck.from_text("#,name\n1,Ant\n2,Bee\n3,Cat").cards == ("Ant", "Bee", "Cat")


@pytest.mark.parametrize(
    ("text", "choices", "said"),
    [
        ("name,cost,cuont\nAnt,1,2", {}, 'write count="cuont"'),
        ("My deck\nname,count\nAnt,1", {}, '"My deck"'),
        ("name,,count\nAnt,fast,1", {}, 'Column 2 of The deck, which starts with "fast"'),
        ("name,count,Emoji,text\nAnt,1,🐜,a", {"show": ["text"]}, 'no pictures, as "Emoji"'),
        ("name,count\nAnt,2\nTotal,2", {}, "row 3 adds up the counts"),
        ("name,count,text,text\nAnt,1,a,b", {}, 'read as "text_2"'),
        ("level,gem,count\n1,red,1", {}, 'write name="gem"'),
        ("name,count,amount\nAnt,1,2", {"count": "amount"}, 'column "count" of The deck was left'),
    ],
)
def test_whatever_is_guessed_or_left_out_is_said(text, choices, said):
    [note] = gk.Deck.from_text(text, **choices).notes
    assert said in note


@pytest.mark.parametrize(
    ("choices", "said"),
    [
        ({"count": "Amont"}, 'Did you mean "Amount"'),
        ({"name": "Who"}, "Choose from: Name, Amount"),
        ({"show": ["Amount", "cost"]}, 'no column called "cost"'),
        ({"show": 3}, "list of columns"),
        ({"count": 0}, "such as 2"),
        ({"sheet": "Events"}, "only an XLSX file has sheets"),
    ],
)
def test_a_choice_that_is_not_there_is_refused_with_those_that_are(choices, said):
    with pytest.raises(gk.GameError, match=said):
        gk.Deck(CASES / "deck-amount.csv", **choices)


def test_only_the_chosen_columns_are_shown_and_the_game_still_has_the_others():
    deck = gk.Deck.from_text("name,cost,memo,text\nAnt,1,too weak?,Dig", show=["Text", "cost"])
    assert words(deck, "Ant") == ["Ant", "Dig", "1", "COST"]
    assert "weak" not in card_words("Ant", deck)
    assert deck["Ant"].memo == "too weak?"


def test_numbers_print_as_the_sheet_shows_them_and_stay_numbers():
    signs, shares = gk.Deck(CASES / "deck-plus-sign.csv"), gk.Deck(CASES / "deck-percent.xlsx")
    assert words(signs, "Whetstone") == ["Whetstone", "+2", "ATTACK", "-1", "SPEED"]
    assert words(shares, "Parry") == ["Parry", "33%", "CHANCE", "$4.50", "PRICE"]
    assert (signs["Whetstone"].attack, shares["Parry"].chance) == (2, pytest.approx(1 / 3))
    again = OwnDeck.of(shares).for_printing()
    assert words(again, "Parry") == words(shares, "Parry")


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (2, "+0;-0;0", "+2"),
        (-2, "+0;-0;0", "-2"),
        (0, '+0;-0;"none"', "none"),
        (2.5, "0", "3"),
        (1200, "General", "1200"),
        (0.125, "0.0%", "12.5%"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (-3, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', "$(3.00)"),
        (-3, "[Red]0.0", "-3.0"),
        (7, "000", "007"),
        (3, '0" gold; 5%"', "3 gold; 5%"),
        (1.5, "# ?/?", "1 1/2"),
        (12000, '0,"k"', "12k"),
        (12000, "0.00E+00", "1.20E+04"),
        (0.1 + 0.2, "General", "0.3"),
        (True, "General", "TRUE"),
        (datetime.datetime(2026, 1, 2), "m/d", "1/2"),
        (datetime.datetime(2026, 3, 4), "d-mmm", "4-Mar"),
        (datetime.time(1, 30), "h:mm", "1:30"),
    ],
)
def test_a_cell_is_shown_by_its_format(value, code, text):
    assert cell_formats.shown(value, code) == text


def test_a_blank_prints_nothing_and_a_zero_prints_zero():
    deck = gk.Deck(CASES / "deck-blank-stats.csv")
    assert words(deck, "Fireball") == ["Fireball", "Spell", "3", "COST"]
    assert words(deck, "Wall")[4:6] == ["0", "ATTACK"]
    assert "attack" not in card_words("Fireball", deck)


def test_an_amount_that_is_no_number_keeps_its_label():
    deck = gk.Deck.from_text("name,cost,damage\nBlast,X,2d6\nJab,1,1")
    assert words(deck, "Blast") == ["Blast", "X", "COST", "2d6", "DAMAGE"]


def test_line_breaks_and_bold_are_drawn_and_not_spelt_out():
    deck = gk.Deck(CASES / "deck-line-breaks.csv")
    assert words(deck, "Ferry")[1] == "Move two.\nThen draw one."
    assert words(deck, "Toll")[1] == "Pay one.\nThen pass."
    first, *rest = texts(deck, "Raft")[1:]
    assert [text.text for text in rest if text.bold] == ["discard"]
    assert first.text == "Move one." and first.y < rest[0].y
    assert card_words("Raft", deck) == "Raft, text Move one. Then discard it."
    assert words(gk.Deck.from_text("name,text\nSum,Gain 5*2*3 now"), "Sum")[1] == "Gain 5*2*3 now"


@pytest.mark.parametrize("name", ["灯台守", "守塔人"])
def test_text_with_no_spaces_is_wrapped_at_a_size_that_can_be_read(name):
    deck = gk.Deck(CASES / "deck-cjk.csv")
    size, lines = set_text(texts(deck, name)[1])
    assert size > 5.5 and len(lines) > 4
    assert "".join(line for line, _ in lines) == deck[name].text


def test_no_line_starts_with_a_full_stop():
    assert break_lines("一二三。四五", 10, False, 30) == ["一二", "三。四", "五"]


def test_a_letter_that_no_font_has_is_reported_and_leaves_a_gap(tmp_path, printed):
    (file := tmp_path / "cards.csv").write_text(f"name,text\nAnt,é\nBee,a{NO_FONT_HAS}b", "utf-8")
    assert glyphs.missing(f"aé{NO_FONT_HAS}") == [NO_FONT_HAS]
    assert f"row 3: no font on this computer has {NO_FONT_HAS}" in printed(file)
    gap = gk.Deck.from_text("name,text\nBee,a b")
    assert card_picture("Bee", gk.Deck(file), 140) == card_picture("Bee", gap, 140)


def test_words_too_small_to_read_are_reported(tmp_path, printed):
    (file := tmp_path / "cards.csv").write_text(f"name,text\nAnt,Dig\nBee,{'buzz on ' * 200}")
    said = printed(file)
    assert 'row 3: the words of "Bee"' in said and "cut off" in said and "Ant" not in said


@pytest.mark.parametrize("named", ["art/dot.svg", "art\\dot.png", "Art\\DOT.PNG"])
def test_a_picture_is_found_and_drawn(tmp_path, printed, named):
    shutil.copytree(CASES / "art", tmp_path / "art")
    (file := tmp_path / "cards.csv").write_text(f"name,art\nDot,{named}")
    assert "Note" not in printed(file)
    dot = Image.open(CASES / "art" / "dot.png").convert("RGB")
    ink = (0, 128, 128) if "svg" in named else dot.getpixel((dot.width // 2, dot.height // 2))
    middle = card_picture("Dot", gk.Deck(file), 140).getpixel((70, 115))
    assert middle == pytest.approx(ink, abs=8)


def test_a_missing_or_damaged_picture_leaves_a_gap_and_names_its_row(tmp_path, printed):
    said = printed(CASES / "deck-missing-art.csv")
    assert 'row 3: "Later" has a gap' in said and '"art/not-drawn-yet.png"' in said
    assert "row 2" not in said
    (tmp_path / "bad.svg").write_text("<svg")
    (file := tmp_path / "cards.csv").write_text("name,art\nDot,bad.svg")
    assert '"bad.svg" is not a picture' in printed(file)


def test_like_cards_have_one_colour():
    deck = gk.Deck(CASES / "deck-no-names.csv")
    assert len({own_face(name, deck, None)[0].fill for name in deck}) == 1


def test_an_upload_says_that_its_pictures_stayed_behind():
    deck = UploadedDeck((CASES / "deck-svg.csv").read_bytes(), "cards.csv")
    assert "did not come with it" in deck.notes[0]


def test_an_uploads_sheet_and_columns_can_be_chosen_with_no_code():
    decks = []
    loader = DeckLoader(decks.append)
    loader.load((CASES / "deck-two-sheets.xlsx").read_bytes(), "cards.xlsx")
    assert '"Events"' in loader.note.text
    loader.choosers["sheet"].value = "Events"
    loader.load_again()
    loader.choosers["count"].value, loader.shown["text"].value = 1, False
    loader.load_again()
    assert [deck.cards for deck in decks] == [("Scout",) * 2, ("Storm",) * 4, ("Storm",)]
    assert words(decks[-1], "Storm") == ["Storm", "4", "QTY"]
