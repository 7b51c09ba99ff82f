from itertools import pairwise

import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.games.stop_staring import StopStaring, bots, sounds, words
from gamekit.games.stop_staring import phone as apps
from gamekit.lab.real_time import play_out
from gamekit.scene import Group, Image, Screen, Text
from gamekit.scene.things import Shape, fill_of

GAME = StopStaring()
QUIET = StopStaring(first_gap=20, last_gap=20)
SHORT = StopStaring(stare_seconds=3, first_gap=0.3, patience=2, view_seconds=1)
DULL, PETAL = {"#2e3044", "#f1ebdf"}, "#f2678f"
FIVE = {*DULL, PETAL, "#ffc56e", "#2c8c8c"}


def colours(scene, known):
    """Every paint in a scene. `known` keeps what has been found in groups that come back."""

    def of(thing):
        assert thing.opacity == 1
        assert not isinstance(thing, Image)
        if isinstance(thing, Group):
            if id(thing) not in known:
                found = set().union(*map(of, thing.things))
                if len(thing.things) < 6:
                    return found
                known[id(thing)] = thing, found
            return known[id(thing)][1]
        fill = fill_of(thing) if isinstance(thing, Shape) else getattr(thing, "fill", None)
        return {fill, getattr(thing, "stroke", None)} - {None}

    return {scene.background}.union(*map(of, scene.things))


def scenes_of_a_ride(game, every=1):
    """Each scene's colours, and whether the petal has appeared."""
    run, rng, known = gk.Run(game, 1), Rng(1), {}
    yield colours(game.title_screen(run.state, Screen()), known), False
    while not run.outcome:
        hurried = not run.tick % 6 and not run.state.petal_landed
        run.step(bots.tap(rng.choice(apps.buttons(run.state.phone))) if hurried else gk.Input())
        if not run.tick % 1200:
            known.clear()
        if not run.tick % every:
            yield colours(game.look(run.state, Screen()), known), run.state.petal_at is not None
    yield colours(game.ending(run.state, Screen()), known), True


def tap(run, *labels):
    for label in labels:
        run.step(bots.tap(next(b for b in apps.buttons(run.state.phone) if b.label == label)))


def wait(run, ticks):
    for _ in range(ticks):
        run.step()


def shown(run):
    return [
        thing.text for thing in run.game.look(run.state, Screen()).things if isinstance(thing, Text)
    ]


def test_every_scene_of_a_whole_run_has_five_colours_at_most_and_two_until_the_petal():
    seen = {False: set(), True: set()}
    for used, petal in scenes_of_a_ride(GAME):
        seen[petal] |= used
    assert seen == {False: DULL, True: FIVE}


@pytest.mark.parametrize("count", [2, 3, 4, 5])
def test_any_palette_gives_the_phone_its_two_dullest_and_adds_nothing(count):
    chosen = ["#dddddd", "#111111", "#ff0000", "#40c060", "#3050a0"][:count]
    game = SHORT.with_rules(palette=" ".join(reversed(chosen)))
    scenes = list(scenes_of_a_ride(game, every=20))
    assert set().union(*(used for used, petal in scenes if not petal)) == set(chosen[:2])
    assert set().union(*(used for used, _ in scenes)) == set(chosen)


def test_on_a_phone_every_button_is_in_the_picture_and_every_word_is_11_pixels_or_more():
    run, rng = gk.Run(GAME, 1), Rng(1)
    for _ in range(60):
        scene, buttons = GAME.look(run.state, Screen(narrow=True)), apps.buttons(run.state.phone)
        assert max(button.x + button.width for button in buttons) < scene.width
        sizes = [thing.size for thing in scene.things if isinstance(thing, Text)]
        assert min(sizes) * 360 / scene.width >= 11
        run.step(bots.tap(rng.choice(buttons)))


def test_under_reduced_motion_the_view_stands_still():
    run = gk.Run(QUIET)
    before = run.state
    wait(run, 30)
    for calm in (False, True):
        first, later = (QUIET.look(ride, Screen(calm=calm)) for ride in (before, run.state))
        assert (first.things == later.things) == calm


def test_a_palette_loads_from_a_file(tmp_path):
    file = tmp_path / "mine.gpl"
    file.write_bytes(
        b"\xef\xbb\xbfGIMP Palette\r\nName: mine\r\n0 0 0 ink\r\n255 255 255\r\n255 0 0\r\n"
    )
    assert GAME.with_palette(file).palette.split() == ["#000000", "#ffffff", "#ff0000"]
    file.write_text("\n".join(f"00000{n}" for n in range(6)))
    with pytest.raises(gk.GameError, match=r"mine\.gpl has 6 colours.*#000005, on line 6"):
        GAME.with_palette(file)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (GAME.palette + " #123456", "too many is #123456"),
        ("#000000\n#ffffff\n#ff00zz", "line 3.*#ff00zz"),
        ("#000000", "needs two"),
    ],
)
def test_a_bad_palette_is_refused_by_name(text, named):
    with pytest.raises(gk.GameError, match=named):
        StopStaring(palette=text)


def test_a_ride_lasts_two_to_four_minutes_has_no_score_and_swamps_anyone():
    hurried = play_out(GAME, 1, ["best"], Rng())
    idle = play_out(GAME, 1, [lambda view, rng: gk.Input()], Rng())
    assert 120 < hurried.seconds < idle.seconds < 240
    assert hurried.outcome == idle.outcome == gk.win()
    assert not hasattr(GAME, "score")
    assert 10 < hurried.state.phone.unread() < idle.state.phone.unread()
    times = [note.rang for note in idle.state.phone.notes if note.rang]
    gaps = [later - sooner for sooner, later in pairwise(times)]
    assert gaps == sorted(gaps, reverse=True)
    assert gaps[0] > 6 * 60
    assert gaps[-1] < 12


def test_a_chat_is_answered_and_a_late_answer_rings():
    run = gk.Run(QUIET)
    tap(run, "Chat", words.CHATS[1].line, "Yes")
    assert "Ah." not in shown(run)
    wait(run, apps.ANSWER_TICKS)
    assert "Ah." in shown(run)
    tap(run, "Next", "Is it?", "Back", "Home")
    wait(run, apps.ANSWER_TICKS)
    tap(run, "Notification")
    assert "Have a look, love." in shown(run)


def test_mail_is_read_deleted_and_unsubscribed_from():
    run = gk.Run(QUIET)
    tap(run, "Mail", words.MAILS[1].line)
    assert words.MAILS[1].body in shown(run)
    tap(run, "Delete")
    assert words.MAILS[1].line not in shown(run)
    tap(run, words.MAILS[0].line, "Unsubscribe")
    wait(run, apps.ANSWER_TICKS)
    assert "Done. Please rate your unsubscribing." in shown(run)


def test_news_is_read_and_shared():
    run = gk.Run(QUIET)
    tap(run, "News", words.NEWS[0].line, "Share")
    wait(run, apps.ANSWER_TICKS)
    assert {words.NEWS[0].body, "Three people are now worried."} <= set(shown(run))


def test_the_feed_takes_likes_and_never_ends():
    run = gk.Run(QUIET)
    tap(run, "Feed", "Like")
    assert "13 likes" in shown(run)
    for post in (*words.POSTS[1:], *words.POSTS):
        tap(run, "Next")
        assert post.line in shown(run)


def test_older_pages_reach_every_message():
    run = gk.Run(StopStaring(first_gap=0.1, last_gap=0.1))
    wait(run, 400)
    phone, reached = apps.launch(run.state.phone, "chat"), []
    while True:
        found = apps.app_buttons(phone)
        reached += [button.what for button in found if button.does == "open"]
        if found[-1].label != "Older":
            break
        phone = apps.press(phone, found[-1], 0)
    assert len(reached) > 2 * apps.ROWS
    assert sorted(reached) == [at for at, note in enumerate(phone.notes) if note.app == "chat"]


def test_a_bubble_pops_once_and_grows_back():
    run = gk.Run(QUIET)
    tap(run, "Pop", "Bubble", "Bubble")
    assert "Popped: 1" in shown(run)
    wait(run, apps.REGROW_TICKS)
    tap(run, "Bubble")
    assert "Popped: 2" in shown(run)


def test_the_tower_keeps_what_overlaps_and_a_miss_ends_it():
    phone = apps.Phone(tower=(apps.Block(270, 100),))  # At tick 0 the block is central, at 250.
    assert apps.drop(phone, 0).tower[-1] == (270, 80)
    missed = apps.drop(apps.Phone(tower=(apps.Block(170, 20),)), 0)
    assert missed.toppled
    assert apps.drop(missed, 0).tower == apps.FOUNDATION


@pytest.mark.parametrize("app", ["home", *apps.APPS])
def test_the_arrows_reach_every_button(app):
    run = gk.Run(StopStaring(first_gap=0.1, last_gap=0.1))
    wait(run, 300)
    phone = run.state.phone if app == "home" else apps.launch(run.state.phone, app)
    reached = {phone.focus: phone}
    for _ in apps.buttons(phone):
        for start in list(reached.values()):
            moved = [apps.move_focus(start, *way) for way in ((1, 0), (-1, 0), (0, 1), (0, -1))]
            reached |= {other.focus: other for other in moved}
    assert len(reached) == len(apps.buttons(phone))


@pytest.mark.parametrize(
    "hands", [gk.Input(["up"]), gk.Input(["pointer"], ["pointer"], (300, 240))]
)
def test_the_motif_gives_way_to_silence_and_looking_up_to_other_music(hands):
    run = gk.Run(SHORT)
    assert SHORT.look(run.state, Screen()).music == sounds.MOTIF
    while not run.state.petal_landed:
        run.step(gk.Input(["up"]))
    wait(run, 60)
    assert SHORT.look(run.state, Screen()).music is None
    run.step(hands)
    assert SHORT.look(run.state, Screen()).music == sounds.ENDING != sounds.MOTIF
