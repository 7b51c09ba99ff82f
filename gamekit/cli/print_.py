"""gamekit print: a deck as a PDF."""

from pathlib import Path

import click

from gamekit.core.errors import brief


@click.command()
@click.argument("sheet", type=click.Path(path_type=Path))
@click.option("--out", "-o", type=click.Path(path_type=Path), help="The PDF [beside SHEET].")
@click.option("--paper", default="a4", metavar="a4|letter", help="The size of paper [a4].")
@click.option("--sheet", "page", metavar="NAME", help="Which sheet of an XLSX file to print.")
@click.option("--name", metavar="COLUMN", help="The column of the cards' names.")
@click.option("--count", metavar="COLUMN|N", help="The column of copies, or the copies of each.")
@click.option("--show", multiple=True, metavar="COLUMN", help="A column to print. May be repeated.")
def command(
    sheet: Path,
    out: Path | None,
    paper: str,
    page: str | None,
    name: str | None,
    count: str | None,
    show: tuple[str, ...],
) -> None:
    """Turn a CSV or XLSX deck into a PDF of cards, with cut marks."""
    from gamekit.api.decks import Deck

    class TypedDeck(Deck):
        def _option(self, option: str, value: str | int) -> str:
            return f"add --{option} {brief(value)}"

    copies = int(count) if count and count.isdecimal() else count
    deck = TypedDeck(sheet, sheet=page, name=name, count=copies, show=show or None)
    saved = deck.save_pdf(out or sheet.with_suffix(".pdf"), paper)
    click.echo(f"Wrote {len(deck)} cards to {saved}. Print it at actual size.")
