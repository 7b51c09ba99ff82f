"""gamekit print: a deck as a PDF."""

from pathlib import Path

import click


@click.command()
@click.argument("sheet", type=click.Path(path_type=Path))
@click.option("--out", "-o", type=click.Path(path_type=Path), help="The PDF [beside SHEET].")
@click.option("--paper", default="a4", metavar="a4|letter", help="The size of paper [a4].")
def command(sheet: Path, out: Path | None, paper: str) -> None:
    """Turn a CSV or XLSX deck into a PDF of cards, with cut marks."""
    from gamekit.api.decks import Deck

    deck = Deck(sheet)
    saved = deck.save_pdf(out or sheet.with_suffix(".pdf"), paper)
    click.echo(f"Wrote {len(deck)} cards to {saved}. Print it at actual size.")
