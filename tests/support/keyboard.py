"""Plays a turn-based game in the browser with real keys alone, and listens as a screen reader."""

import gamekit as gk
from gamekit.presenters.board.seats import Seats

_LISTEN = """() => {
    window.heard = [];
    const live = document.querySelector(".gk-board [aria-live]");
    new MutationObserver(changes => heard.push(
        ...changes.flatMap(change => [...change.addedNodes].map(line => line.textContent))
    )).observe(live, { childList: true });
}"""
_FOCUS = """() => {
    const node = document.activeElement, style = getComputedStyle(node);
    const board = document.querySelector(".gk-board");
    return {
        name: node.dataset.move ?? (node.matches(".gk-bridge") ? "board" : node.localName),
        on_board: board.contains(node),
        ringed: style.outlineStyle !== "none" && parseFloat(style.outlineWidth) >= 2,
    };
}"""
_WAYS = {way: f"Arrow{way.title()}" for way in ("up", "down", "left", "right")} | {"space": "Space"}
_MOST_TABS = 80


class KeyboardPlayer:
    """`twin` is the same game with no browser: it knows what to press, and what should be heard."""

    def __init__(self, tab, name, seed):
        self.tab, self.page = tab, tab.page
        self.twin = gk.play(name, seed=seed)
        self.page.evaluate(_LISTEN)
        self.page.keyboard.press("Tab")
        self.reach(lambda focus: focus["on_board"])
        if self.twin.sitting.on_title:
            modes = self.twin.game.modes
            mode = next(mode for mode, seats in modes.items() if set(seats) != {"person"})
            self.press_button(mode)
            self.twin.begin(self.twin.game, seed, modes[mode])

    def play(self, turns):
        """Take so many turns, or as many as there are. Gives the lines that told of moves."""
        match, lines = self.twin.match, self.hear_bots()
        adviser = Seats(self.twin.game, ["best"])
        for _ in range(turns):
            if not match.outcome:
                move = self.make(adviser.bot_move(match))
                match.play(move)
                lines += [self.hear(f"You: {self.twin.game.label(move)}"), *self.hear_bots()]
        return lines

    def make(self, move):
        """Press the keys for a move. Gives the move that they make, which for an aim is near it."""
        board = self.twin.board
        scene, controls = board.surface.scene, board.surface.bridge.controls
        buttons = {button["key"] for button in controls["buttons"]}
        if scene.aiming:
            self.reach(lambda focus: focus["name"] == "board")
            for key in ("n", "left"):
                self.press(_WAYS.get(key, key))
                board.surface.receive({"type": "key", "key": key})
            self.press("Space")
            return board.surface.scene.aiming.aim
        if keys := [key for key, made in scene.keys.items() if made == move]:
            if keys[0] == "space" or self.focus()["name"] == "input":
                self.reach(lambda focus: focus["name"] == "board")
            self.press(_WAYS.get(keys[0], keys[0]))
        elif repr(move) in buttons:
            self.press_button(move)
        elif controls["prompt"]:
            self.reach(lambda focus: focus["name"] == "input")
            self.page.keyboard.type(self.twin.game.label(move))
            self.press("Enter")
        else:
            for part in move:
                self.press_button(part)
        return move

    def hear_bots(self):
        match, seats, lines = self.twin.match, self.twin.seats, []
        while seats.is_bot(match.mover):
            name = seats.names[match.mover]
            match.play(move := seats.bot_move(match))
            told = " moved." if seats.secret else f": {self.twin.game.label(move)}"
            lines.append(self.hear(name + told))
        return lines

    def hear(self, opening):
        """The next line of the live region that begins so. The focus must outlive the move."""
        found = self.page.wait_for_function(
            """(opening) => {
                const at = heard.findIndex(line => line.startsWith(opening));
                return at >= 0 && heard.splice(0, at + 1).pop();
            }""",
            arg=opening,
        )
        self.assert_focus_shows()
        return found.json_value()

    def press_button(self, move):
        self.reach(lambda focus: focus["name"] == repr(move))
        self.press("Enter")

    def press(self, key):
        self.page.keyboard.press(key)
        self.tab.at_rest()

    def focus(self):
        return self.page.evaluate(_FOCUS)

    def reach(self, is_wanted):
        """Tab on, and turn back at each end of the board."""
        key, was_on_board = "Tab", False
        for _ in range(2 * _MOST_TABS):
            if is_wanted(focus := self.focus()) and focus["on_board"]:
                return self.assert_focus_shows()
            if was_on_board and not focus["on_board"]:
                key = "Shift+Tab" if key == "Tab" else "Tab"
            was_on_board = focus["on_board"]
            self.page.keyboard.press(key)
        raise AssertionError("The keyboard can't reach it.")

    def assert_focus_shows(self):
        focus = self.focus()
        assert focus["on_board"], f"The focus has left the board for {focus['name']}."
        assert focus["ringed"], f"Nothing shows that {focus['name']} has the focus."
