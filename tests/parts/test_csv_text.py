import csv
import io

from hypothesis import given, settings
from hypothesis import strategies as st

from gamekit.parts.spreadsheets.csv_text import csv_text


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.text('=+-@;,\t\r\n" a', max_size=6), min_size=2, max_size=3), st.booleans())
def test_no_cell_is_a_formula_whatever_the_separator(row, unix):
    text = csv_text([row], "\n" if unix else "\r\n")
    for separator in ",;\t":
        for read in csv.reader(io.StringIO(text, newline=""), delimiter=separator):
            assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in read)
    [read] = csv.reader(io.StringIO(text, newline=""))
    assert [cell.replace("'", "") for cell in read] == row


def test_numbers_and_plain_text_are_left_alone():
    assert csv_text([[-2, -0.5, None, "a-b", "x\r=1"]]) == '-2,-0.5,,a-b,"x\r\'=1"\r\n'
