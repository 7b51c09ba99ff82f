from markupsafe import Markup

from gamekit.widgets.kit import Note, prose


def test_words_stay_text_unless_they_are_markup():
    line, note = prose("<b>Ann"), Note()
    assert line.value == "&lt;b&gt;Ann"
    line.value = "R&D"
    assert line.get_state()["value"] == "R&amp;D"
    line.value = Markup("<b>{}</b>").format("<")
    assert line.value == "<b>&lt;</b>"
    note.say("<i>", "bad")
    assert note.value == '<p data-tone="bad">&lt;i&gt;</p>'
