"""What a server shows: which notebooks are its pages, and which of them opens first."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from gamekit.core.errors import GameError, near_miss
from gamekit.library import shelf
from gamekit.parts.files import MB, read_text

GALLERY = "index.ipynb"
SHIPPED = ("notebooks", "docs", "mkdocs.yml")
MAX_BYTES = 100 * MB
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def shipped(name: str) -> Path:
    """One of SHIPPED, which are inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return inside if (inside := package / name).exists() else package.parent / name


def shipped_notebooks() -> Path:
    return shipped("notebooks")


@dataclass(frozen=True)
class Site:
    folder: Path
    only: str | None = None
    """The one notebook that is served, when the rest of its folder is private."""
    borrowed: tuple[str, ...] = ()
    """Shipped notebooks that are pages too, unless the folder has its own of that name."""

    @classmethod
    def at(cls, path: Path | None) -> Self:
        """The site of a notebook, of a folder of them, or else of the shipped ones."""
        if path is None:
            return cls(shipped_notebooks())
        path = path.expanduser()
        if path.is_dir():
            if not (site := cls(path.resolve())).notebooks():
                raise GameError(f'"{path}" has no notebooks. Name a file that ends in .ipynb.')
            return site
        if not path.exists():
            beside = [file.name for file in path.parent.glob("*.ipynb")]
            if meant := near_miss(path.stem, [Path(name).stem for name in beside]):
                raise GameError(f'There is no file "{path}". Did you mean "{meant}.ipynb"?')
        read_notebook(path)
        return cls(path.absolute().parent.resolve(), path.name)

    def notebooks(self) -> list[str]:
        if self.only:
            return [self.only]
        return sorted(file.name for file in self.folder.glob("[!.]*.ipynb") if file.is_file())

    @property
    def front_page(self) -> str:
        names = self.notebooks()
        return GALLERY if GALLERY in names or not names else names[0]

    def pages(self) -> list[str]:
        games = [] if self.only else [f"{name}.ipynb" for name in shelf.names()]
        borrowed = [name for name in self.borrowed if (shipped_notebooks() / name).is_file()]
        return list(dict.fromkeys([*self.notebooks(), *borrowed, *games]))

    def page(self, name: str) -> Any:
        """The notebook of one of `pages`. A game that has no notebook is given a plain one."""
        if name in self.notebooks():
            return read_notebook(self.folder / name)
        if name in self.borrowed:
            return read_notebook(shipped_notebooks() / name)
        return _plain_page(name.removesuffix(".ipynb"))


def read_notebook(path: Path) -> Any:
    """A notebook, set to run on this Python whatever kernel it was saved with."""
    text = read_text(path, MAX_BYTES)
    if path.suffix.lower() != ".ipynb":
        raise GameError(f'"{path.name}" is not a notebook. Name a file that ends in .ipynb.')
    import nbformat

    try:
        notebook = nbformat.convert(nbformat.reader.reads(text), 4)
        for cell in notebook.cells:
            cell.update(cell_type=cell.cell_type, source=cell.source.rstrip())
            cell.setdefault("metadata", nbformat.NotebookNode())
        notebook.metadata.kernelspec = nbformat.from_dict(KERNEL)
    except Exception:  # nbformat raises whatever the damage happens to cause.
        raise GameError(
            f'"{path.name}" is empty, cut off or not a notebook. Save it again from JupyterLab.'
        ) from None
    return notebook


def _plain_page(game: str) -> Any:
    from nbformat import v4

    cells = [
        v4.new_markdown_cell(f"# {shelf.listing(game).title}"),
        v4.new_code_cell(f"import gamekit as gk\n\ngk.play({game!r})"),
    ]
    return v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
