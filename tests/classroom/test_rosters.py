"""Rosters as course sites export them, the places that they keep, and teams."""

import io
import json
import unicodedata

import openpyxl
import pytest

import gamekit as gk
from gamekit.classroom import classes, joining, people
from gamekit.cli import main
from tests.support.classes import SampleClass
from tests.support.homework import ROSTERS, enrol, names

CANVAS = [("Holt, Mira", "", "501"), ("Vance, Tomas", "", "502")]


@pytest.fixture
def sample():
    with (made := SampleClass()).teacher():
        yield made


def listed():
    return [(student.name, student.team, student.reference) for student in people.students()]


@pytest.mark.parametrize(
    ("file", "students"),
    [
        ("roster-canvas-graded.csv", CANVAS),
        ("roster-canvas.csv", CANVAS),
        ("roster-classroom.csv", [("Mira Holt", "", "mira@example.org")]),
        (
            "roster-moodle.csv",
            [
                ("Mira Holt", "Red Foxes", "mira@example.org"),
                ("Tomas Vance", "Blue Jays", "tomas@example.org"),
            ],
        ),
        ("roster-blackboard.xls", [("Mira Holt", "", "mholt")]),
        ("roster-nbgrader.csv", [("Mira Holt", "", "mholt")]),
        ("id,first_name,last_name\nmholt,,\n", [("mholt", "", "mholt")]),
        ("Name,ID,Mark\nMira Holt,7,1\nMira Holt,7,2\n", [("Mira Holt", "", "7")]),
        ("Name,Role\nMira Holt,Artist\nSample Staff,Teacher\n", [("Mira Holt", "", "")]),
        ("Name,Login\nMira Holt,mh\nSample,x_previewuser\n", [("Mira Holt", "", "mh")]),
    ],
)
def test_a_roster_gives_its_students_and_nobody_else_however_often(sample, file, students):
    assert [enrol(file), enrol(file)] == [len(students), 0]
    assert listed() == students


def test_rosters_from_different_sites_are_one_class(sample):
    for file in sorted(ROSTERS.iterdir()):
        enrol(file.name)
    assert names() == ["Mira Holt", "Vance, Tomas", "Zoë Müller"]


def test_the_same_number_in_another_system_is_another_student(sample):
    enrol("Name,ID\nMira Holt,501\n")
    assert enrol("Name,Student ID\nTomas Vance,501\n") == 1


@pytest.mark.parametrize(
    ("on_roster", "typed", "same"),
    [
        ("Holt, Mira", "Mira Holt", True),
        ("Zoë Müller", unicodedata.normalize("NFD", "müller zoë"), True),
        ("Zoë Müller", "Zoe Mueller", True),
        ("Mira Holt", unicodedata.lookup("FULLWIDTH LATIN CAPITAL LETTER M") + "ira Holt", True),
        ("O'Neil, Mary-Jo", "Mary Jo O\u2019Neil", True),
        ("山田 花子", "山田花子", True),
        ("Na Li", "Lina", False),
        ("Mira Holt", "Mira", False),
        ("राम", "रमा", False),
        ("🎲", "🎯", False),
    ],
)
def test_a_name_takes_its_place_in_either_order_and_any_form(sample, on_roster, typed, same):
    enrol(f'Name,ID\n"{on_roster}",1\n')
    joining.join(sample.made.code, typed)
    assert [s.joined for s in people.students() if s.reference] == [same]
    assert len(names()) == (1 if same else 2)


def test_the_command_shows_the_columns_and_each_row_and_takes_corrections(tmp_path, capsys):
    file = tmp_path / "list.csv"
    file.write_text("Élève,Name,Équipe\nMira Holt,x,Reds\nSample Guest,y,\nTomas Vance,z,Blues\n")
    given = ["import", "--roster", str(file), "--column", "name=élève", "--column", "team=Équipe"]
    assert main([*given, "--dry-run"]) == 0
    assert "Name: Élève. Team: Équipe. Id: none." in capsys.readouterr().out
    with classes.teaching(classes.open_class().id):
        assert names() == []
        joining.join(classes.current().code, "Tom")
        assert main([*given, "--match", "row 3=skip", "--match", "row 4=Tom", "--json"]) == 0
        assert listed() == [("Mira Holt", "Reds", ""), ("Tom", "Blues", "")]
    assert "Left out" in json.loads(capsys.readouterr().out)["roster"]["rows"][1]["words"]
    assert main([*given, "--column", "id=Equipe"]) != 0
    assert 'Did you mean "Équipe"' in capsys.readouterr().err


def test_a_workbook_says_which_sheet_it_read_and_another_can_be_named(tmp_path, capsys):
    book = openpyxl.Workbook()
    for page, name in ((book.active, "Mira Holt"), (book.create_sheet("Later"), "Tomas Vance")):
        page.append(["Name", "ID"])
        page.append([name, 123])
        page["B2"].number_format = "00000"
    book.save(data := io.BytesIO())
    (file := tmp_path / "list.xlsx").write_bytes(data.getvalue())
    assert main(["import", "--roster", str(file), "--sheet", "Later"]) == 0
    said = capsys.readouterr().out
    assert "Tomas Vance (00123)" in said and "and not: Sheet" in said


def test_the_rosters_teams_and_the_last_ones_come_back_after_any_deals(sample):
    from gamekit.classroom.roster import teams

    def present():
        return [student.team for student in people.students()]

    with pytest.raises(gk.GameError, match="no earlier teams"):
        teams.put_back("before")
    enrol("Name,Team\nA,Reds\nB,Reds\nC,Blues\nD,\n")
    people.make_teams(2)
    dealt = present()
    people.make_teams(4)
    teams.put_back("before")
    assert present() == dealt
    people.edit(people.students()[3].id, team="Greens")
    people.make_teams(3)
    teams.put_back("set")
    assert present() == ["Reds", "Reds", "Blues", "Greens"]
