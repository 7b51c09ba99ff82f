"""What is given where a file's name belongs."""

import pytest

import gamekit as gk
from gamekit.parts import files, maze, palette

USES = [
    gk.Deck,
    maze.read,
    palette.read,
    maze.generate(2, 2).save,
    lambda path: files.write_whole(path, "words"),
]


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("path", [None, 5, ["a"], "", "a\0.txt"])
def test_what_is_no_name_is_refused_with_an_example(use, path):
    with pytest.raises(gk.GameError, match="text in quotes"):
        use(path)


def test_a_folder_is_not_written_over(tmp_path):
    with pytest.raises(gk.GameError, match="is a folder"):
        files.write_whole(tmp_path, "words")


@pytest.mark.parametrize("colours", [5, [], [["red"]]])
def test_what_is_no_palette_is_refused_with_an_example(colours):
    with pytest.raises(gk.GameError, match="needs a colour or more"):
        gk.looks.dice(3, palette=colours)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("text", ["#", "½,", "Zoë;“pass”\n€3\n", "#..S# ½\t\n" * 300], ids=len)
def test_text_reads_the_same_in_every_usual_encoding(text, encoding):
    assert files.decode(text.replace("\n", "\r\n").encode(encoding)) == text
