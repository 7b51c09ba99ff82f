"""The dashboard's requests about students: the roster, teams, merging, and importing work."""

from dataclasses import asdict

from gamekit.classroom import joining, leaving, people
from gamekit.classroom.access import Member
from gamekit.classroom.homework import folders, homework, importing
from gamekit.classroom.roster import namesakes, placing, rosters, teams
from gamekit.core import GameError
from gamekit.link.link import Request, uploaded


def people_state(me: Member) -> Request:
    return {
        "namesakes": namesakes.pairs(me),
        "earlier_teams": teams.ways_back(me),
        "has_roster": people.has_roster(me),
    }


class PeopleRequests:
    """A part of the dashboard's page. See people.js, roster.js and importing.js."""

    def ask_student(self, request: Request) -> None:
        people.edit(request["id"], name=request["name"], team=request["team"])

    def ask_teams(self, request: Request) -> None:
        teams.deal(request["size"])

    def ask_teams_back(self, request: Request) -> None:
        teams.put_back(request["which"])

    def ask_recovery(self, request: Request) -> str:
        return joining.recovery_code(request["id"])

    def ask_merge(self, request: Request) -> None:
        namesakes.merge(request["id"], request["into"])

    def ask_two_people(self, request: Request) -> None:
        namesakes.tell_apart(*request["ids"])

    def ask_delete_student(self, request: Request) -> None:
        leaving.delete_student(request["id"])

    def ask_roster(self, request: Request) -> Request:
        roster = rosters.read(*uploaded(request), request.get("columns"), request.get("sheet"))
        choices = {int(number): choice for number, choice in request.get("choices", {}).items()}
        trial = bool(request.get("trial"))
        try:
            return placing.account(roster, people.enrol(roster, choices, trial=trial))
        except GameError as error:
            if not trial:
                raise
            # The columns are still shown, since choosing others may be the cure.
            return placing.account(roster, []) | {"problem": str(error)}

    def ask_import_order(self, request: Request) -> list[list[str]]:
        sizes = {name: request["sizes"][name] for name in homework.in_order(request["sizes"])}
        return folders.in_batches(sizes, importing.MAX_BYTES)

    def ask_import(self, request: Request) -> list[Request]:
        data, name = uploaded(request)
        files = folders.cut_up(data, request.get("parts") or [[name, len(data)]])
        assignment, choices = request.get("assignment") or None, request.get("choices", {})
        wishes = importing.Wishes(assignment, choices, trial=bool(request.get("trial")))
        return [asdict(report) for report in importing.import_files(files, wishes)]
