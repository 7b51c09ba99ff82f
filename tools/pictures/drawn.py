"""The pictures that gamekit draws by itself, from the examples above them."""

from typing import Any

from playwright.sync_api import Browser

import gamekit as gk
from gamekit.core import Rng
from gamekit.lab.real_time import play_out
from gamekit.parts.staging import scene_of_run
from gamekit.presenters.board.turning_points import TurningPoints
from gamekit.presenters.stage.director import Director
from gamekit.scene import Scene
from tests.support.manual import examples_above
from tests.support.presenting import Page
from tests.support.starters import starter
from tools.pictures.taking import makes, save

MOMENTS = {
    "platformer": [(42, "right"), (11, "right space")],
    "adventure": [(70, ""), (92, "right")],
    "arena": [(95, ""), (9, "right space")],
}


def made_above(picture: str) -> dict[str, Any]:
    exec("\n".join(examples_above(picture)), names := {"__name__": "__main__"})
    return names


def held(run: gk.Run, ticks: int, keys: str) -> gk.Run:
    for tick in range(ticks):
        own = gk.Input(held=keys.split(), pressed=keys.split() * (tick == 0))
        run.step([own, gk.Input()][: run.game.players])
    return run


@makes(*(f"starter-{model}.png" for model in MOMENTS))
def starters(_: Browser) -> None:
    for model, moments in MOMENTS.items():
        run = gk.Run(starter(model), seed=1)
        for ticks, keys in moments:
            held(run, ticks, keys)
        scene = scene_of_run(run)
        save(f"starter-{model}.png", scene.png(2 * int(scene.width)))


@makes("real-time.png", "timer.png", "effects.png")
def moments_of_play(_: Browser) -> None:
    run = play_out(made_above("real-time.png")["Catch"](), 3, ["search"], Rng(1), 420)
    save("real-time.png", scene_of_run(run).png(400))
    save("timer.png", scene_of_run(held(gk.Run(made_above("timer.png")["Dash"]), 130, "")).png(400))
    director = Director(made_above("effects.png")["Coins"](), seed=2)
    director.play()
    while not director.run.state.coins:
        director.advance(["right"])
    director.advance([""] * 14)
    scene = director.sparks.over(scene_of_run(director.run), director.run.seconds)
    save("effects.png", scene.png(400))


@makes("action-bots-way.png", "action-bots-deaths.png")
def action_bots(_: Browser) -> None:
    names = made_above("action-bots-way.png")
    save("action-bots-way.png", names["found"].scenes()[0].png(480))
    report = gk.playtest(names["Hop"](), games=30, workers=1)
    save("action-bots-deaths.png", report.places.scenes()[0].png(480))


@makes("sprites-ways.png", "sprites-camera.png", "maps-text.png", "maps-editor.png")
def sprites_and_maps(_: Browser) -> None:
    names = made_above("sprites-camera.png")
    save("sprites-ways.png", names["ways"].png(600))
    save("sprites-camera.png", scene_of_run(held(gk.Run(names["Stroll"]), 200, "right")).png(640))
    game = made_above("maps-text.png")["Hop"]()
    world = game.world
    level = Scene(world.width, world.height, [world, world.draw(world.objects)])
    save("maps-text.png", level.png(2 * world.width))
    editor = gk.edit(game).editor
    editor.canvas.judged(editor._judge.answer(None))
    save("maps-editor.png", editor.canvas._view(False, False).png(780))


@makes("maze.png", "scene.png")
def still_scenes(_: Browser) -> None:
    hedge = made_above("maze.png")["hedge"]
    save("maze.png", hedge.scene(hedge.shortest_path()).png(480))
    save("scene.png", made_above("scene.png")["picture"].png(400))


@makes("curves.png", "chances.png", "strategies.png")
def charts(_: Browser) -> None:
    stalls = made_above("curves.png")
    save("curves.png", stalls["report"].course.scenes()[0].png(480))
    play = Page(stalls["Stalls"](), seats=["person", "person"]).presenter
    play.open_replay(stalls["report"].replay(3))
    (points := TurningPoints(play)).work_out()
    save("chances.png", points.scene().png(480))
    save("strategies.png", made_above("strategies.png")["result"].scenes()[0].png(480))


@makes("balance.png", "deck.png", "printing-cards.png", "printing-face.png", "own-cards.png")
def outputs_of_cells(browser: Browser) -> None:
    page = browser.new_page(viewport={"width": 820, "height": 600})
    page.set_content(made_above("balance.png")["report"]._repr_html_())
    save("balance.png", page.locator(".gk-card").screenshot())
    for name in ("deck.png", "printing-cards.png", "printing-face.png", "own-cards.png"):
        cards = made_above(name)["deck"]._repr_html_()
        page.set_content(f"<main style='width: fit-content; padding: 8px'>{cards}</main>")
        save(name, page.locator("main").screenshot())
    page.close()
