"""Steps that the tests of installing share."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-60_000:] + done.stderr[-20_000:]
    return done.stdout


def uv(*arguments, **options):
    return run(sys.executable, "-m", "uv", *arguments, **options)


def fresh_clone(copy):
    """The work tree as it is now, committed to a repository of its own."""
    for name in run("git", "ls-files", "-coz", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for words in (("init",), ("add", "."), (*author, "commit", "--no-gpg-sign", "-m", "Copy")):
        run("git", *words, cwd=copy)
    return copy


def open_a_game_from_the_gallery(tab):
    tab.page.locator("a[href$='warm_up_dj.ipynb']").first.click()
    tab.at_rest().assert_clean()
    tab.page.goto("about:blank")
