"""What the student's page and the dashboard share: a script above, and a board below it."""

from functools import partial

from gamekit.classroom import access, classes, critiques, hand_ins, observing, offering, reviews
from gamekit.classroom.homework import parcels
from gamekit.classroom.marking import exports
from gamekit.link.link import Request
from gamekit.link.transfers import Outgoing
from gamekit.widgets.classes import class_cards, critique_form
from gamekit.widgets.classes.class_bar import Offering
from gamekit.widgets.classes.critique_form import OpenBoard
from gamekit.widgets.kit import column, refill


class ClassWidget(Offering):
    """A subclass gives `state` and `stamp`. `stage` holds the board that is being visited."""

    largest_file = parcels.MAX_BYTES

    def __init__(self, open_board: OpenBoard) -> None:
        super().__init__()
        self.open_board = open_board
        self.stage = column()
        self._sent: Request = {}

    def stamp(self, me: access.Member) -> str:
        """It differs whenever `state` would, and is quick to find."""
        raise NotImplementedError

    def state(self, me: access.Member) -> Request:
        raise NotImplementedError

    def ask_state(self, request: Request) -> Request | None:
        """The parts of the state that differ from those under the page's stamp, if any may."""
        with access.reading() as me:
            if (stamp := self.stamp(me)) == request.get("stamp"):
                return None
            state = self.state(me) | {"stamp": stamp}
        held = self._sent if self._sent.get("stamp") == request.get("stamp") else {}
        self._sent = state
        return {name: part for name, part in state.items() if (name, part) not in held.items()}

    def ask_cover(self, request: Request) -> str:
        return class_cards.cover(str(request["game"]))

    def ask_visit(self, request: Request) -> None:
        found = hand_ins.get(request["id"])
        number = found.version(request.get("version")).number
        reviews.begin(found.id)
        refill(
            self.stage, critique_form.visit(found, number, self.open_board, critique=not found.mine)
        )

    def ask_moment(self, request: Request) -> None:
        if request.get("note"):
            board = critique_form.at_move(*observing.moment(request["id"]), self.open_board)
        else:
            board = critique_form.at_critique(request["id"], self.open_board)
        refill(self.stage, board)

    def ask_people(self, request: Request) -> None:
        """People beside bots, for a hand-in or else for today's game."""
        from gamekit.classroom import recorded
        from gamekit.lab.beside_bots import people_beside_bots
        from gamekit.widgets.lab.asking import Question

        if request.get("id"):
            game, plays = recorded.plays_of(request["id"], request.get("version"))
        else:
            plays = recorded.plays_under(game := classes.lesson().load())
        work = partial(people_beside_bots, game, plays)
        question = Question(f"How do people play {game.title}?", work, self.open_board)
        refill(self.stage, question)
        question.view.run()

    def ask_leave(self, _request: Request) -> None:
        refill(self.stage)

    def ask_reply(self, request: Request) -> None:
        critiques.reply(request["id"], request["text"], request["uid"])

    def ask_notebook(self, request: Request) -> Outgoing:
        return Outgoing(*exports.download(request["id"], request.get("version")))

    def ask_code(self, request: Request) -> Request:
        work = hand_ins.work(request["id"], request["version"])
        return {
            "code": work.content.get("code", ""),
            "modules": offering.modules_of(work),
            "files": offering.other_files(work),
            "left_out": work.content.get("left_out", []),
            "digest": work.digest,
        }

    def ask_approve(self, request: Request) -> None:
        hand_ins.approve(request["id"], request["version"], request["digest"])
