"""What every report, comparison, sweep and tuning can do."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

from gamekit.core import Game, GameError
from gamekit.core.game import changed_rules
from gamekit.core.rules import holder_of
from gamekit.lab.estimates import Estimate
from gamekit.lab.evidence import page
from gamekit.lab.evidence.content import CHART_PIXELS, NOT_FUN, Content
from gamekit.lab.evidence.content import Finding as Finding
from gamekit.lab.evidence.content import Tone as Tone
from gamekit.lab.words import bot_name, rules_in_words
from gamekit.parts.decks.deck_rule import decks_of
from gamekit.parts.decks.rewriting import keep_off
from gamekit.parts.files import as_path, write_whole
from gamekit.parts.spreadsheets.csv_text import csv_text

FORMAT = 1


class Evidence(Content):
    def rows(self) -> list[dict[str, Any]]:
        """The table that is exported."""
        return rows_of(self.figures())

    def prepare(self) -> None:
        """Do now whatever slow work showing this would need."""
        _ = self.findings

    def charts(self) -> list[bytes]:
        return [scene.png(CHART_PIXELS) for scene in self.scenes()]

    def markdown(self) -> str:
        def plain(text: str) -> str:
            return re.sub(r"([\\`*_\[\]<>|&!#~$])", r"\\\1", text)

        points = [
            f"- {'**Warning:** ' * (finding.tone == 'warning')}{plain(finding.text)}"
            for finding in self.findings
        ]
        parts = [f"**{plain(self.title)}**", "\n".join(points), plain(self.basis), f"*{NOT_FUN}*"]
        return "\n\n".join(parts)

    def to_data(self) -> dict[str, Any]:
        findings = [
            {"kind": f.kind, "tone": f.tone, "text": f.text}
            | {"replay": f.replay and json.loads(f.replay.to_json())}
            for f in self.findings
        ]
        return {
            "format": FORMAT,
            "kind": type(self).__name__.lower(),
            "game": self.game.name,
            "rules": self.game.rules,
            "stopped": self.stopped,
            **self._particulars(),
            "rows": self.rows(),
            "findings": findings,
        }

    def _particulars(self) -> dict[str, Any]:
        return {}

    def to_frame(self) -> Any:
        """Its figures as a table for pandas."""
        import pandas

        return pandas.DataFrame(self.rows())

    def to_json(self, path: str | os.PathLike[str] | None = None) -> str:
        """Its figures and findings as JSON text. Given a `path`, it also saves them there."""
        return self._saved(json.dumps(self.to_data(), indent=2, ensure_ascii=False) + "\n", path)

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str:
        """Its figures as CSV text. Given a `path`, it also saves them there."""
        rows = self.rows()
        return self._saved(csv_text([list(rows[0]), *(row.values() for row in rows)], "\n"), path)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as CSV, JSON, Markdown or a web page, by the ending of the file's name."""
        makers = {".csv": self.to_csv, ".json": self.to_json, ".md": self.markdown}
        makers[".html"] = lambda: str(page.pieces().document(self))
        self._saved(makers[checked_ending(path)](), path)

    def _saved(self, text: str, path: str | os.PathLike[str] | None) -> str:
        if path is not None:
            for deck in decks_of(self.game).values():
                keep_off(deck, path)
            write_whole(path, text)
        return text

    def _repr_html_(self) -> str:
        return str(page.pieces().whole(self))

    def __repr__(self) -> str:
        points = [f"- {'Warning: ' * (f.tone == 'warning')}{f.text}" for f in self.findings]
        return "\n".join([self.title, *points, self.basis, NOT_FUN])


def checked_ending(path: str | os.PathLike[str]) -> str:
    if (ending := as_path(path).suffix.lower()) not in (".csv", ".json", ".md", ".html"):
        raise GameError(f'"{path}" must end in .csv, .json, .md or .html.')
    return ending


def columns(figure: Estimate) -> dict[str, Any]:
    low, high = figure.ends if figure.has_interval else (None, None)
    value = figure.value if figure.games else None
    return {"value": value, "low": low, "high": high, "games": figure.games}


def rows_of(figures: Mapping[str, Estimate]) -> list[dict[str, Any]]:
    return [{"figure": name, **columns(figure)} for name, figure in figures.items()]


def played_by(names: Sequence[str]) -> str:
    if len(names) == 1:
        return f"the {bot_name(names[0])} bot"
    if len(set(names)) == 1:
        return f"{bot_name(names[0])} bots"
    return " against ".join(map(bot_name, names)) if len(names) <= 4 else "mixed bots"


def under_rules(game: Game, but: Sequence[str] = ()) -> str:
    but = [holder_of(game.declared, vars(game), name) or name for name in but]
    changed = rules_in_words(game, set(changed_rules(game)) - set(but))
    return f", with {changed}" if changed else ""


def sentences(*parts: str) -> str:
    return " ".join(part.strip() for part in parts if part)


def shortfall(played: int, asked: int, stopped: bool) -> str:
    if stopped and played < asked:
        return f" That is only part of the {asked:,} asked for."
    if played < asked:
        return f" Time ran out before {asked:,}; ask for a number of games to play them all."
    return ""
