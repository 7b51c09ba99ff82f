"""Points that the first release stored, and no longer showed, show again.

That release made class-1-marks.sqlite: marks were given, then work and a rubric were revised.
"""

# ruff: noqa: F811
import shutil
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command, config

from gamekit.classroom import classes, hand_ins
from gamekit.classroom.marking import assignments, marks
from gamekit.store import database as store
from gamekit.store import migrations
from tests.support.classes import gradebook
from tests.support.databases import database  # noqa: F401

SAMPLES = Path(__file__).parents[1] / "samples"


def copy_to_postgresql(file):
    source, target = sa.create_engine(f"sqlite:///{file}"), sa.create_engine(store.url())
    with source.connect() as old, target.begin() as new:
        settings = config.Config(attributes={"connection": new})
        settings.set_main_option("script_location", str(Path(migrations.__file__).parent))
        for revision in old.scalars(sa.text("SELECT version_num FROM alembic_version")).all():
            command.upgrade(settings, revision)
        (schema := sa.MetaData()).reflect(old)
        for table in schema.tables.values():
            for row in old.execute(table.select()) if table.name != "alembic_version" else ():
                new.execute(table.insert().values(row._asdict()))
    source.dispose()
    target.dispose()


@pytest.fixture
def works(database, home):
    file = shutil.copy(SAMPLES / "class-1-marks.sqlite", home / "gamekit.db")
    if database == "postgresql":
        copy_to_postgresql(file)
    with classes.teaching(classes.mine()[0].id):
        yield {found.title: found for found in hand_ins.listed()}


def test_every_stored_point_is_on_the_screen_and_in_the_gradebook(works):
    titles = {found.id: title for title, found in works.items()}
    shown = {(titles[id_], n): (m.words, len(m.doubts)) for (id_, n), m in marks.listed().items()}
    assert shown == {
        ("Moved on", 1): ("8 of 10", 1),
        ("First", 1): ("7 of 10", 0),
        ("Second", 1): ("2 of 10", 0),
        ("Reworded", 1): ("3.3 of 7", 2),
        ("Only words", 1): ("a comment, and no points", 0),
        ("Shared", 2): ("4 of 10", 1),
    }
    a, b, c, d, e = gradebook().values()
    assert (a["Week 1: total (of 10)"], a["Week 1: comment"]) == ("8", "A good start")
    assert (a["Week 2: work"], a["Week 2: total (of 10)"]) == ("Moved on, version 2", "")
    assert (b["Other work: total (of 10)"], b["Other work, mark 2: total (of 10)"]) == ("2", "7")
    assert (c["Week 3: Clarity (earlier rubric)"], c["Week 3: total (of 7)"]) == ("1.1", "3.3")
    assert (d["Week 2: total (of 10)"], d["Week 2: comment"]) == ("", "See me")
    assert d["Week 1: total (of 10)"] == e["Week 1: total (of 10)"] == "4"


def test_points_under_an_earlier_rubric_stay_until_the_teacher_moves_them(works):
    work = works["Reworded"]
    assignments.save("Renamed", rubric="Clear rules: 5\nPace: 2", id=work.latest.assignment)
    marks.give(work.id, 1, {"Clarity": "1.1", "Pace": "2.2"}, "Only a comment is added")
    assert marks.listed()[work.id, 1].total == 3.3
    marks.give(work.id, 1, {"Clarity": "", "Clear rules": "1.1", "Pace": "2"})
    mark = marks.listed()[work.id, 1]
    assert (mark.words, mark.doubts) == ("3.1 of 7", ())


def test_a_class_with_a_mark_on_each_version_still_opens_whole(home):
    shutil.copy(SAMPLES / "class-2.sqlite", home / "gamekit.db")
    with classes.teaching(classes.mine()[0].id):
        totals = [
            (row["Week 1: total (of 10)"], row["Week 2: total (of 10)"])
            for row in gradebook().values()
        ]
    assert totals == [("8", "6.5"), ("", "6.5")]
