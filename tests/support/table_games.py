"""Small games written with gk.State, piles and secrets."""

from gamekit.core import Game, Pile, Secret, State, draw, most_points, rule, win


class Kuhn(Game):
    players = 2
    keep_third = rule(True)

    def start(self, rng):
        deck = Pile("JQK", seen_by=[])
        deck.shuffle(rng)
        hands = [Pile(deck.draw(1), seen_by=seat) for seat in range(2)]
        return State(deck=deck if self.keep_third else None, hands=hands, said=[])

    def mover(self, state):
        return len(state.said) % 2

    def moves(self, state):
        return ["pass", "bet"]

    def apply(self, state, move, rng):
        state.said.append(move)

    def outcome(self, state):
        if state.said[-2:] == ["bet", "pass"]:
            return win(self.mover(state))
        if state.said[-2:] in (["pass", "pass"], ["bet", "bet"]):
            first, second = ("JQK".index(hand[0]) for hand in state.hands)
            return win(int(second > first))
        return None


POINTS = {"Ant": 1, "Bee": 2, "Cat": 3, "Dog": 5, "Elk": 8}


class Draft(Game):
    players = rule(3, 2, 4)

    def start(self, rng):
        deck = Pile(rng.sample([*POINTS] * 5, 25), seen_by=[])
        seats = range(self.players)
        hands = [Pile(deck.draw(5), seen_by=seat) for seat in seats]
        return State(deck=deck, hands=hands, kept=[Pile() for _ in seats])

    def movers(self, state):
        return range(self.players)

    def moves(self, state, player):
        return state.hands[player]

    def apply(self, state, picks, rng):
        for player, card in picks.items():
            state.hands[player].remove(card)
            state.kept[player].add(card)
        left = [hand.draw(len(hand)) for hand in state.hands]
        for player, hand in enumerate(state.hands):
            hand.add(*left[player - 1])

    def score(self, state, player):
        return sum(POINTS[card] for card in state.kept[player])

    def outcome(self, state):
        return None if state.hands[0] else most_points(self, state)


class Hands(Game):
    """Rock, paper, scissors, with a plain value for a state."""

    players = 2

    def start(self, rng):
        return ()

    def movers(self, shown):
        return [0, 1]

    def moves(self, shown, player):
        return [0, 1, 2]

    def apply(self, shown, picks, rng):
        return picks[0], picks[1]

    def outcome(self, shown):
        return [draw(), win(0), win(1)][(shown[0] - shown[1]) % 3] if shown else None


class Spies(Game):
    """Two spies know each other. The first player names one to win for the others."""

    players = 5

    def start(self, rng):
        spies = rng.sample(range(5), 2)
        roles = [Secret("spy", spies) if s in spies else Secret("loyal", s) for s in range(5)]
        return State(roles=roles, named=None)

    def mover(self, state):
        return 0

    def moves(self, state):
        return range(5)

    def apply(self, state, move, rng):
        state.named = move

    def outcome(self, state):
        if state.named is None:
            return None
        side = "loyal" if state.roles[state.named].value == "spy" else "spy"
        return win(*[seat for seat, role in enumerate(state.roles) if role.value == side])


class Stones(Game):
    """Nim: whoever takes the last stone wins."""

    players = 2
    stones = rule(10)

    def start(self, rng):
        return State(left=self.stones, turn=0)

    def mover(self, state):
        return state.turn

    def moves(self, state):
        return [take for take in (1, 2, 3) if take <= state.left]

    def apply(self, state, take, rng):
        state.left -= take
        state.turn = 1 - state.turn

    def outcome(self, state):
        return None if state.left else win(1 - state.turn)
