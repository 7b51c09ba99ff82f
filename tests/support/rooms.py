"""A sample class, and a stand-in for a browser at a table."""

from gamekit.classroom import classes, joining
from gamekit.store.visitor import Visitor


def sample_class(*names):
    """The teacher, and then a student of each name."""
    made = classes.create(f"Sample class {len(classes.mine()) + 1}")
    students = [joining.visitor_with(joining.join(made.code, name)) for name in names]
    return Visitor("local", "Teacher", "teacher", made.id), *students


def listen(felt):
    """Everything that the kernel sends to a table's page, from its first look on."""
    sent = []
    felt.send = sent.append
    felt.ask_look({})
    return sent
