"""What MkDocs is asked to do while it builds the manual."""

import json
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from gamekit.server import assets


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """The colours, typeface and icon are those of gamekit's own pages."""
    files.append(File.generated(config, "look/colours.css", content=assets.colours()))
    for file in (assets.STATIC / "die.svg", *assets.FONTS.iterdir()):
        files.append(File.generated(config, f"look/{file.name}", abs_src_path=str(file)))
    return files


def on_post_build(config: MkDocsConfig) -> None:
    """The search finds sections, each under its page's title, and not each page a second time."""
    file = Path(config.site_dir, "search/search_index.json")
    index = json.loads(file.read_text("utf-8"))
    titles = {part["location"]: part["title"] for part in index["docs"]}
    index["docs"] = [part for part in index["docs"] if "#" in part["location"]]
    for part in index["docs"]:
        page = titles[part["location"].partition("#")[0]]
        part["title"] = page if part["title"] == page else f"{page}: {part['title']}"
    file.write_text(json.dumps(index), "utf-8")
