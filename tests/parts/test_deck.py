import io
import pickle
import re
import zipfile

import openpyxl
import pytest

import gamekit as gk
from gamekit.cli import main
from gamekit.core import Rng
from gamekit.parts.spreadsheets import sheets

ROWS = [
    ["name", "count", "hit points", "text"],
    ["Café", 2, 3, "Draw one, then two; or “pass”."],
    ["Ogre", 3, -1.5, ""],
]
CARDS = ("Café", "Café", "Ogre", "Ogre", "Ogre")


def written(rows=ROWS, separator=",", end="\n"):
    def cell(value):
        return f'"{value}"' if separator in str(value) else str(value)

    return "".join(separator.join(map(cell, row)) + end for row in rows)


def workbook(*pages):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for index, rows in enumerate(pages):
        page = book.create_sheet() if index else book.active
        for row in rows:
            page.append(row)
    book.save(file)
    return file.getvalue()


SHOUTED = [[" Name", "COUNT ", "Hit_Points", "Text"], *ROWS[1:]]
UNTIDY = [["My deck"], [], ROWS[0], [], ROWS[1], ["", "", "", ""], ROWS[2], [], ["Total", 5]]
SAVED = {
    "plain": written().encode(),
    "semicolons": written(separator=";").replace("-1.5", "-1,5").encode(),
    "tabs": written(separator="\t").encode(),
    "BOM and CRLF": written(end="\r\n").encode("utf-8-sig"),
    "UTF-16": written(separator="\t").encode("utf-16"),
    "UTF-16 with no BOM": written().encode("utf-16-le"),
    "Windows-1252": written(separator=";").encode("cp1252"),
    "letter case": written(SHOUTED).encode(),
    "a title, blank rows and a total": written(UNTIDY).encode(),
    "a title with commas": ("Cards, second draft, May\n" + written(separator=";")).encode(),
    "a title that is a header's word": ("Card,,,\n" + written()).encode(),
    "a note with a hash": ("# My deck\n" + written()).encode(),
    "a fence": f"```csv\n{written()}```\n".encode(),
    "a separator line": ("sep=;\n" + written(separator=";")).encode(),
    "an empty first column": written([["", *row] for row in ROWS]).encode(),
    "XLSX": workbook(ROWS),
    "untidy XLSX, after a page of notes": workbook([["Notes"], ["To do"]], UNTIDY),
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        file = tmp_path / "cards.csv"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return gk.Deck(file)

    return read


@pytest.mark.parametrize("way", SAVED)
def test_a_deck_reads_the_same_however_it_was_saved(read, way):
    deck = read(SAVED[way])
    assert deck.cards == CARDS
    assert (deck["Café"].hit_points, deck["Café"].text) == (3, ROWS[1][3])
    assert (deck["Ogre"]["Hit Points"], deck["Ogre"].text) == (-1.5, "")


@pytest.mark.parametrize("count", ["two", "-1", "2.5", "1.000", "#REF!", "99999"])
@pytest.mark.parametrize("save", [written, workbook])
def test_a_bad_count_names_its_row(read, count, save):
    with pytest.raises(gk.GameError, match=r"cards\.csv, row 5: .*count"):
        read(save([["My deck"], ["name", "count"], ["Elf", 1], [], ["Orc", count]]))


def test_a_blank_or_absent_count_is_one_and_zero_leaves_a_card_out(read):
    assert read("name,qty\nElf,\nOrc,0\nImp,2x\n").cards == ("Elf", "Imp", "Imp")
    assert read("Question\nWhy?\nHow?\n").cards == ("Why?", "How?")


def test_a_columns_own_numbers_tell_a_decimal_comma_from_a_thousands_comma(read):
    deck = read("name;gold;weight\nElf;1,200;1.200\nOrc;1.5E+00;1,5")
    assert [(deck[card].gold, deck[card].weight) for card in deck] == [(1200, 1200), (1.5, 1.5)]


def test_rows_that_share_a_name_stay_different_cards(read):
    deck = read("name,power\nImp,1\nImp,4\n")
    assert [(deck[card].name, deck[card].power) for card in deck] == [("Imp", 1), ("Imp", 4)]


@pytest.mark.parametrize(
    ("content", "sentence"),
    [
        ("", "is empty"),
        ("name,count\n", "has no cards"),
        ("name,count\n,3\nElf,1", "row 2: fill in"),
        ("name,power\nElf,#DIV/0!", "row 2: power is #DIV/0!"),
        ("name,Name\na,b", "two columns"),
        ("name,text\nElf,fast, quiet\nOrc,slow", "row 2: there are more cells"),
        ('name,text\nElf,"fast\nOrc,slow', "row 2: a quotation mark"),
        (workbook(ROWS)[:900], "Save it as CSV or XLSX"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "Save it as CSV or XLSX"),
        ("name\n" + "Elf\n" * sheets.MAX_ROWS, "5,000 rows"),
        (b"a" * (sheets.MAX_BYTES + 1), "limit is 2 MB"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_a_bad_file_is_refused_with_the_fix(read, content, sentence):
    with pytest.raises(gk.GameError, match=sentence):
        read(content)


def test_a_small_workbook_that_unpacks_past_the_limit_is_refused(read):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(21_000_000))
    with pytest.raises(gk.GameError, match="once unpacked"):
        read(file.getvalue())


def test_a_deck_deals_by_the_seed_and_travels_to_other_processes(read):
    deck = pickle.loads(pickle.dumps(read(written())))
    assert sorted(deck.shuffled(Rng(3))) == list(CARDS)
    assert deck.shuffled(Rng(3)) == deck.shuffled(Rng(3))
    assert len({deck.shuffled(Rng(seed)) for seed in range(9)}) > 1
    assert deck["Café"].hit_points == 3


def test_a_misspelt_card_or_column_gets_a_suggestion(read):
    deck = read(written())
    with pytest.raises(gk.GameError, match='Did you mean "Ogre"'):
        deck["Oger"]
    with pytest.raises(AttributeError, match='Did you mean "hit_points"'):
        _ = deck["Ogre"].hitpoints


@pytest.mark.parametrize(("paper", "width"), [("a4", "595.28"), ("Letter", "612")])
def test_the_pdf_has_nine_cards_and_sixteen_cut_marks_to_a_page(tmp_path, paper, width):
    import zlib

    sheet = tmp_path / "cards.csv"
    sheet.write_text("name,count\nElf,7\nOrc,3")
    assert main(["print", str(sheet), "--paper", paper]) == 0
    pdf = (tmp_path / "cards.pdf").read_bytes()
    streams = re.findall(rb"stream\n(x\x9c.*?)\nendstream", pdf, re.DOTALL)
    pages = [page for page in map(zlib.decompress, streams) if b" Do" in page]
    assert [(page.count(b" Do"), page.count(b" l S")) for page in pages] == [(9, 16), (1, 16)]
    assert b"178.58 0 0 249.45" in pages[0]  # 63 by 88 mm, in points.
    assert f"/MediaBox [0 0 {width}".encode() in pdf


def test_printing_never_overwrites_the_spreadsheet(read, tmp_path):
    with pytest.raises(gk.GameError, match=r"\.pdf"):
        read(written()).save_pdf(tmp_path / "cards.csv")
    assert gk.Deck(tmp_path / "cards.csv").cards == CARDS


def test_a_decimal_comma_in_one_column_tells_what_a_point_means_in_another():
    card = gk.Deck.from_text("name;cost;weight;odds\nDragon;1.200;12,25;0.125")["Dragon"]
    assert (card.cost, card.weight, card.odds) == (1200, 12.25, 0.125)
    assert gk.Deck.from_text("name,cost\nDragon,1.200")["Dragon"].cost == 1.2
