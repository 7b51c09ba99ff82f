"""The view and the guess that follow from a state's piles and secrets."""

from collections import Counter
from collections.abc import Hashable
from typing import Any

from gamekit.core.errors import GameError
from gamekit.core.rng import Rng
from gamekit.core.states.contents import Path, copy_of, fingerprint, holders, in_the_open
from gamekit.core.states.memory import UNKNOWN, Memory, memory_of
from gamekit.core.states.state import BLANK, SPECTATOR, Note, Pile, Secret, State, mask_of
from gamekit.core.states.survey import Survey, name_of, survey_of, values_of

_fill = list.__setitem__


def view_of(state: State, player: int | None, made: dict[int, Any] | None = None) -> State:
    """A copy with None for all that the player may not see, and only their own memory."""
    made = {} if made is None else made
    view, viewer = copy_of(state, made), SPECTATOR if player is None else player
    has_holders = any(issubclass(kind, (Pile, Secret)) for kind in set(map(type, made.values())))
    groups: dict[int, tuple[int, list[Any]]] = {}
    is_masked = False
    for _, holder in holders(view) if has_holders else ():
        mask = mask_of(holder.seen_by)
        if mask >> viewer & 1:
            if isinstance(holder, Pile):
                holder._notes = None
            continue
        is_masked = True
        if isinstance(holder, Secret):  # Who is in on a secret may be the secret.
            holder.value, holder.seen_by, holder.hidden = None, (), True
            continue
        if mask.bit_count() > 1:
            holder.seen_by = ()
        if holder._notes is None:
            _fill(holder, slice(None), [None] * len(holder))
            continue
        for at, note in enumerate(holder._notes):
            if note.shown >> viewer & 1:
                holder._notes[at] = Note(note.shown if note.shown < 0 else 1 << viewer)
                continue
            holder._notes[at] = BLANK
            if group := note.groups.get(viewer):
                number, cards = groups.setdefault(group, (len(groups) + 1, []))
                cards.append(holder[at])
                holder._notes[at] = Note(0, {viewer: number})
            _fill(holder, at, None)
        if all(note is BLANK for note in holder._notes):
            holder._notes = None
    memory = memory_of(state)
    view._memory = Memory(
        tuple((m if seen >> viewer & 1 else m._replace(card=None), -1) for m, seen in memory.moved),
        {viewer: memory.changes[viewer]} if memory.changes.get(viewer) else {},
        len(groups),
        tuple(tuple(sorted(cards, key=_order)) for _, cards in groups.values()),
        is_masked,
    )
    return view  # type: ignore[no-any-return]


def _order(card: Any) -> str:
    return repr(fingerprint(card))


class Guesser:
    """Deals what a view leaves out. The thinking is done once, for any number of guesses."""

    def __init__(self, game: Any, view: State, player: int | None) -> None:
        self._view, self._viewer = view, SPECTATOR if player is None else player
        self._hands: list[tuple[list[tuple[Pile, int]], list[Any]]] = []
        """Places, and the cards to deal to them."""
        self._secrets: dict[Path, list[Secret]] = {}
        found = [(name_of(path), holder) for path, holder in holders(view)]
        if any(mask_of(holder.seen_by) >> self._viewer & 1 == 0 for _, holder in found):
            self._survey = survey_of(game)
            self._plan_cards([(name, pile) for name, pile in found if isinstance(pile, Pile)])
            for name, secret in found:
                if isinstance(secret, Secret):
                    self._secrets.setdefault(name, []).append(secret)
        self._casts = {name: self._fitting(name, seen) for name, seen in self._secrets.items()}

    def __call__(self, rng: Rng) -> State:
        made: dict[int, Any] = {}
        state = copy_of(self._view, made)
        for places, cards in self._hands:
            spare = [rng.choice(cards) for _ in range(len(places) - len(cards))]
            for (pile, at), card in zip(
                places, rng.sample(cards + spare, len(places)), strict=True
            ):
                _fill(made[id(pile)], at, copy_of(card))
        for name, secrets in self._secrets.items():
            if any(secret.hidden for secret in secrets):
                self._tell(name, [made[id(secret)] for secret in secrets], rng)
        state._memory = Memory((), memory_of(state).changes, memory_of(state).groups)
        return state  # type: ignore[no-any-return]

    def _plan_cards(self, piles: list[tuple[Path, Pile]]) -> None:
        survey, memory, viewer = self._survey, memory_of(self._view), self._viewer
        cards, left = dict(survey.cards), Counter(survey.dealt)
        for key, change in memory.changes.get(viewer, {}).items():
            cards[key] = change.card
            left[key] += change.times
        recalled: list[list[tuple[Pile, int]]] = [[] for _ in memory.recalled]
        unknown: dict[Path, list[tuple[Pile, int]]] = {}
        for name, pile in piles:
            is_open = mask_of(pile.seen_by) >> viewer & 1
            for at, card in enumerate(pile):
                group = pile._notes[at].groups.get(viewer, UNKNOWN) if pile._notes else UNKNOWN
                if is_open or card is not None:
                    left[key := fingerprint(card)] -= 1
                    cards.setdefault(key, card)
                else:
                    places = recalled[group - 1] if group else unknown.setdefault(name, [])
                    places.append((pile, at))
        for places, known in zip(recalled, memory.recalled, strict=True):
            self._hands.append((places, list(known)))
            left.subtract(map(fingerprint, known))
        left = +left
        for key in in_the_open(self._view):  # A card that is kept under a name of its own.
            if left[key] and left.total() > sum(map(len, unknown.values())):
                left[key] -= 1
        for names, keys in _families(survey, unknown, left):
            pool = [cards[key] for key in keys for _ in range(left[key])]
            pool = pool or [cards[key] for key in keys] or list(cards.values())
            if not pool:
                raise GameError(
                    f'A bot can\'t tell what the pile "{names[0][0]}" might hold: keep those cards '
                    "in a pile from the start, or use a gk.Secret with among=[...]."
                )
            self._hands.append(([place for name in names for place in unknown[name]], pool))

    def _fitting(self, name: Path, secrets: list[Secret]) -> list[list[Secret]]:
        """The ways of dealing these secrets that would look like this to the viewer."""

        def fits(sample: Secret, secret: Secret) -> bool:
            if secret.hidden:
                return not secret.among or sample.value in secret.among
            return fingerprint(sample.value) == fingerprint(secret.value)

        return [
            cast
            for cast in self._survey.secrets.get(name, ())
            if len(cast) == len(secrets) and all(map(fits, cast, secrets))
        ]

    def _tell(self, name: Path, secrets: list[Secret], rng: Rng) -> None:
        samples, casts = self._survey.secrets.get(name, []), self._casts[name]
        cast = rng.choice(casts) if casts else None
        roles = []
        if self._survey.fixed.get(name) and len(samples[0]) == len(secrets):
            values = {fingerprint(secret.value): secret.value for secret in samples[0]}
            left = values_of(samples[0]) - values_of([s for s in secrets if not s.hidden])
            roles = [values[key] for key in left.elements()]
            rng.shuffle(roles)
        # Where who sees a role depends on the roles, only a whole deal keeps the two in step.
        whole = cast and any(mask_of(secret.seen_by).bit_count() > 1 for secret in cast)
        for at, secret in enumerate(secrets):
            if not secret.hidden:
                continue
            if roles and not whole:
                value = roles.pop()
            elif secret.among and not (roles and whole):
                value = rng.choice(secret.among)
            elif cast or samples:
                value = (cast[at] if cast else rng.choice(rng.choice(samples))).value
            else:
                raise GameError(
                    f'A bot can\'t tell what the secret "{name[0]}" might be: '
                    "list what it could be, as in gk.Secret(value, seen_by, among=[1, 2, 3])."
                )
            mask = mask_of(cast[at].seen_by) if cast else 0
            seats = range(max(mask, 0).bit_length())
            secret.seen_by = tuple(s for s in seats if mask >> s & 1 and s != self._viewer)
            secret.value, secret.hidden = copy_of(value), False


def _families(
    survey: Survey, unknown: dict[Path, Any], left: Counter[Hashable]
) -> list[tuple[list[Path], list[Hashable]]]:
    """Piles that trade cards are dealt together, so that a role never turns up in a hand."""
    families: list[tuple[list[Path], dict[Hashable, None]]] = []
    strays = {key: None for key in left if key not in survey.cards}
    for name in dict.fromkeys([*survey.holds, *unknown]):
        names, keys = [name], dict(survey.holds.get(name, {}))
        if name in unknown:
            keys = (keys or dict.fromkeys(left)) | strays
        for other in [family for family in families if not keys.keys().isdisjoint(family[1])]:
            families.remove(other)
            names, keys = other[0] + names, other[1] | keys
        families.append((names, keys))
    wanted = [([name for name in names if name in unknown], list(keys)) for names, keys in families]
    return [family for family in wanted if family[0]]
