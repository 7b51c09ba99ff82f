"""Games whose cards have a known effect on the chance of winning."""

import gamekit as gk


def deck_of(**columns):
    """Cards named c0, c1 and so on, with these columns."""
    rows = [[f"c{n}", *cells] for n, cells in enumerate(zip(*columns.values(), strict=True))]
    text = "\n".join(",".join(map(str, row)) for row in [["name", *columns], *rows])
    return gk.Deck.from_text(text, count=1)


class Wager(gk.Game):
    """Take one of three cards, three times. Each adds its worth to your chance, in hundredths.

    A lucky deal adds to the chance too, so the turns of one game are not independent. The last
    roll depends on the cards taken, so playing on with the same dice cancels only some of it.
    """

    cards = deck_of(worth=[0] * 9)
    dice = gk.rule(2, 1, 8)
    combo = gk.rule(0, about="What c0 and c1 add when both are taken")

    def start(self, rng):
        return tuple(rng.sample(self.cards.cards, 9)), (), rng.choice((30, 50)), None

    def moves(self, state):
        deal, taken, _, _ = state
        return deal[3 * len(taken) :][:3]

    def apply(self, state, move, rng):
        deal, taken, luck, _ = state
        taken, luck = (*taken, move), luck + self.cards[move].worth
        if len(taken) < 3:
            return deal, taken, luck, None
        roll = [rng.random() for _ in range(self.dice)][sum(map(deal.index, taken)) % self.dice]
        return deal, taken, luck, 100 * roll < luck + self.combo * ({"c0", "c1"} <= set(taken))

    def outcome(self, state):
        return None if state[3] is None else gk.win() if state[3] else gk.loss()


def wager(worths, **rules):
    columns = {"worth": worths} | ({"cost": rules.pop("costs")} if "costs" in rules else {})
    return Wager(cards=deck_of(**columns), **rules)


def true_effects(worths):
    """The other cards on offer are a fair sample of the rest of the deck."""
    total, others = sum(worths), len(worths) - 1
    return {f"c{n}": (own - (total - own) / others) / 100 for n, own in enumerate(worths)}


class Crown(gk.Game):
    """The richer player nearly always wins. Only they can afford c0, which does nothing."""

    players = 2
    cards = deck_of(cost=[9, 1, 1, 2, 2, 3, 3])

    def start(self, rng):
        return rng.randint(0, 1), (), None

    def mover(self, state):
        return len(state[1]) % 2

    def moves(self, state):
        return self.cards.cards[state[0] != self.mover(state) :]

    def apply(self, state, move, rng):
        rich, taken = state[0], (*state[1], move)
        if len(taken) < 4:
            return rich, taken, None
        roll = [rng.random() for _ in range(2)][sum(int(card[1:]) for card in taken) % 2]
        return rich, taken, rich if roll < 0.85 else 1 - rich

    def outcome(self, state):
        return None if state[2] is None else gk.win(state[2])


class Draft(gk.Game):
    """Everyone picks a card at once, then passes their hand on. Most points wins."""

    players = gk.rule(3, 2, 5)
    cards = deck_of(points=[14] + [2, 3, 4] * 5)

    def start(self, rng):
        deck = gk.Pile(self.cards.shuffled(rng), seen_by=[])
        seats = range(self.players)
        return gk.State(
            deck=deck,
            hands=[gk.Pile(deck.draw(5), seen_by=seat) for seat in seats],
            kept=[gk.Pile() for seat in seats],
        )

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
        return sum(self.cards[card].points for card in state.kept[player])

    def outcome(self, state):
        return None if state.hands[0] else gk.most_points(self, state)
