"""gamekit print: a deck or a game's rules, for paper."""

from pathlib import Path
from typing import Any

import click

from gamekit.cli._shared import game_named
from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.parts.words import count


@click.command()
@click.argument("sheet", type=click.Path(path_type=Path))
@click.option("--out", "-o", type=click.Path(path_type=Path), help="The PDF [beside SHEET].")
@click.option("--paper", default="a4", metavar="a4|letter", help="The size of paper [a4].")
@click.option("--sheet", "page", metavar="NAME", help="Which sheet of an XLSX file to print.")
@click.option("--name", metavar="COLUMN", help="The column of the cards' names.")
@click.option("--count", metavar="COLUMN|N", help="The column of copies, or the copies of each.")
@click.option("--show", multiple=True, metavar="COLUMN", help="A column to print. May be repeated.")
@click.option(
    "--size", default="poker", help="poker, bridge, mini, tarot, square or token [poker]."
)
@click.option("--back", help="A colour, word or picture for the backs, to print two-sided.")
@click.option("--icon", multiple=True, metavar="NAME=PICTURE", help="An icon. May be repeated.")
@click.option("--bleed", type=float, default=0, help="Millimetres of spare print round a card [0].")
@click.option("--pngs", metavar="FOLDER", help="Write a picture of each card, and no PDF.")
@click.option(
    "--tabletop", metavar="FILE.png", help="Write a Tabletop Simulator sheet, and no PDF."
)
def command(sheet: Path, out: Path | None, paper: str, **options: Any) -> None:
    """Turn a CSV or XLSX deck into a PDF of cards, with cut marks.

    Given a game's name, a notebook or a .py file, it prints that game's rules.
    """
    from gamekit.api.printing import save_pdf
    from gamekit.library import shelf

    pdf = (out or sheet.with_suffix(".pdf")).absolute()
    if sheet.suffix.lower() in (".py", ".ipynb") or str(sheet) in shelf.names():
        with game_named(str(sheet)) as game:
            save_pdf(game, pdf, paper=paper)
        click.echo(f"Wrote the rules of {game.title} to {out or pdf.name}.")
        return
    deck = _deck(sheet, options)
    if folder := options["pngs"]:
        click.echo(f"Wrote {count(len(deck.save_pngs(folder)), 'picture')} to {folder}.")
    if options["tabletop"]:
        deck.save_tabletop(options["tabletop"])
    if out or not (folder or options["tabletop"]):
        saved = deck.save_pdf(out or sheet.with_suffix(".pdf"), paper, bleed=options["bleed"])
        sides = ", on both sides, flipped on the long edge" * bool(options["back"])
        click.echo(f"Wrote {count(len(deck), 'card')} to {saved}. Print it at actual size{sides}.")


def _deck(sheet: Path, options: dict[str, Any]) -> Any:
    from gamekit.api.decks import Deck

    class TypedDeck(Deck):
        def _option(self, option: str, value: str | int) -> str:
            return f"add --{option} {brief(value)}"

    icons = [icon.partition("=") for icon in options["icon"]]
    if not all(name and picture for name, _, picture in icons):
        raise GameError("Write an icon as --icon coin=coin.png.")
    copies = options["count"]
    return TypedDeck(
        sheet,
        sheet=options["page"],
        name=options["name"],
        count=int(copies) if copies and copies.isdecimal() else copies,
        show=options["show"] or None,
        size=options["size"],
        back=options["back"],
        icons={name: picture for name, _, picture in icons},
    )
