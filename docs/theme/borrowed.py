"""MkDocs hooks, which give the manual the colours, typeface and icon of gamekit's own pages."""

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from gamekit.server import assets


def on_files(files: Files, config: MkDocsConfig) -> Files:
    files.append(File.generated(config, "look/colours.css", content=assets.colours()))
    for file in (assets.STATIC / "die.svg", *assets.FONTS.iterdir()):
        files.append(File.generated(config, f"look/{file.name}", abs_src_path=str(file)))
    return files
