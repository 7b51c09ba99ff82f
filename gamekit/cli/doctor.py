"""gamekit doctor"""

import shutil
import textwrap

import click

_COLOURS = {"ok": "green", "note": "yellow", "problem": "red"}


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="The port that you will serve on.")
@click.option(
    "--students", type=click.IntRange(1, 1000), default=30, help="The size of your class [30]."
)
def command(port: int | None, students: int) -> int:
    """Check that this computer is ready for a class, and say how to fix what is not."""
    from gamekit.server import health

    problems, width = 0, min(shutil.get_terminal_size().columns, 100) - 10
    for found in health.findings(port, students):
        problems += found.verdict == "problem"
        words = f"{found.about}: {found.words}"
        lines = textwrap.wrap(words, max(width, 30), break_long_words=False, break_on_hyphens=False)
        click.secho(f"{found.verdict:9}", fg=_COLOURS[found.verdict], nl=False)
        click.echo(f"\n{'':9}".join(lines))
    if problems:
        click.echo(f"\nFix {'that' if problems == 1 else 'those'}, then run this again.")
    else:
        click.echo(f"\nThis computer is ready for a class of {students}.")
    return int(problems > 0)
