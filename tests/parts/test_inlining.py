"""Code that names a CSV file can carry its rows, and then needs no file."""

from gamekit.parts.spreadsheets.inlining import with_its_sheets

CARDS = 'name,text\n"Imp 🐈","says ""hi"", \\n and """""\nElf,\'\'\'\t""\n'
CODE = """import gamekit as gk
é = "🐈"; cards = gk.Deck("cards.csv", show=["text"]); board = gk.Board(
    'map.CSV')
"""


def test_a_deck_and_a_board_are_the_same_without_their_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cards.csv").write_text(CARDS, "utf-16")
    (tmp_path / "map.CSV").write_text("place,links,kind\nMill,Ford,water\nFord,,")
    exec(CODE, filed := {})
    code = with_its_sheets(CODE)
    (tmp_path / "cards.csv").unlink()
    (tmp_path / "map.CSV").unlink()
    exec(code, inline := {})
    assert inline["cards"].printed == filed["cards"].printed
    assert inline["board"].plan == filed["board"].plan


def test_a_file_that_is_missing_or_out_of_reach_is_left_as_it_was_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cards.csv").write_text(CARDS, "utf-8")
    monkeypatch.setenv("GAMEKIT_READABLE", "")
    assert with_its_sheets(CODE) == CODE
