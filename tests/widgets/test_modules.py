"""A widget's script travels with all that it imports."""

import json
import re
from pathlib import Path

import gamekit
from gamekit.widgets.modules import module


def sent(folder, name, **files):
    for stem, text in files.items():
        folder.mkdir(exist_ok=True)
        (folder / f"{stem}.js").write_text(text, "utf-8")
    script = module(str(folder / "widget.py"), name)
    return json.loads(script.partition("export default whenLoaded(")[2].removesuffix(");\n"))


def test_a_module_is_sent_once_and_after_all_that_it_imports(tmp_path):
    texts = sent(
        tmp_path,
        "top.js",
        top='import {\n  a,\n} from "./left.js";\nimport "./right.js";\n',
        left='export { a } from "./base.js";\n',
        right='import * as base from "./base.js";\n',
        base='export const a = "♠";\n',
    )
    names = [text.rpartition("gamekit/")[2].strip() for text in texts.values()]
    assert names == ["base.js", "left.js", "right.js", "top.js"]
    base, left, right, _ = texts
    imported = [re.findall(r'"gamekit:(\w+)";', text) for text in texts.values()]
    assert imported == [[], [base], [base], [left, right]]
    assert "♠" in texts[base]


def test_a_page_shares_a_module_only_if_it_and_its_imports_are_the_same(tmp_path):
    top = 'import "./base.js";\n'
    one, same, other = (
        sent(tmp_path / name, "top.js", top=top, base=base)
        for name, base in (("one", "1;\n"), ("same", "1;\n"), ("other", "2;\n"))
    )
    assert list(one) == list(same)
    assert not one.keys() & other.keys()


def test_words_that_only_look_like_an_import_are_left_alone(tmp_path):
    text = '// import "./gone.js";\nconst words = \'from "./gone.js";\';\n'
    [only] = sent(tmp_path, "top.js", top=text).values()
    assert only.startswith(text)


def test_no_shipped_script_has_an_import_that_a_page_could_not_follow():
    for file in Path(gamekit.__file__).parent.rglob("*.js"):
        for text in sent(file.parent, file.name).values():
            code = re.sub(r"/\*.*?\*/|^\s*//[^\n]*", "", text, flags=re.DOTALL | re.MULTILINE)
            assert not re.findall(r"""\b(?:from|import)\s*\(?["']\.\.?/.*""", code), file
