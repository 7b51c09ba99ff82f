"""The shape of the code, where import-linter cannot state it."""

from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import gamekit

PACKAGE = Path(gamekit.__file__).parent


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("gamekit", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def test_no_folder_is_a_heap():
    sizes = Counter(file.parent for file in PACKAGE.rglob("*.py") if file.stem != "__init__")
    assert {folder: size for folder, size in sizes.items() if size > 22} == {}
