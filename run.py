"""Sets gamekit up in .venv, on a machine that has only Python 3.11 or later, and runs it.

python run.py             opens the gallery
python run.py test        runs every check
python run.py test-wide   tries other Pythons, Firefox, JupyterHub and a network, on Linux
python run.py lab         runs `gamekit lab`, and likewise for any other command
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / ("python.exe" if os.name == "nt" else "python"))
LOCK = "requirements.lock"
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
WIDE_PROGRAMS = {"firefox-esr": "firefox-esr", "ip": "iproute2", "nginx": "nginx"}

FONTS = Path("/usr/share/fonts")

PYTEST = ["pytest", "-q", "-n", "2", "--dist=worksteal", "--durations=10"]
CHECKS = {
    "ruff check": ["ruff", "check"],
    "ruff format": ["ruff", "format", "--check"],
    "mypy": ["mypy"],
    "import-linter": ["lint-imports"],
    "biome": ["npx", "--no", "biome", "check"],
    "tsc": ["npx", "--no", "tsc"],
    "node": ["node", "--test", *map(str, sorted(ROOT.glob("tests/scripts/*.test.mjs")))],
    "nbval": ["pytest", "-q", "--nbval-lax", "--nbval-current-env", "notebooks"],
}


def succeeds(*command, **options):
    return subprocess.run(command, cwd=ROOT, check=False, **options).returncode == 0


def set_up(extras=""):
    """Install the project, unless it is installed already from these same requirements."""
    stamp = VENV / f"installed{extras}"
    asked = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", LOCK))
    wanted = hashlib.sha256(asked + bytes(ROOT)).hexdigest()
    if Path(PYTHON).exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up in .venv. The first time takes a minute or two.", flush=True)
    pip = (PYTHON, "-m", "pip")
    has_pip = Path(PYTHON).exists() and succeeds(*pip, "--version", capture_output=True)
    if not has_pip and not succeeds(sys.executable, "-m", "venv", "--clear", str(VENV)):
        sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv.")
    project = ("install", "--quiet", "--constraint", LOCK, "--editable", f".{extras}")
    # uv is many times faster, but it does not read pip's settings, which some networks need.
    by_uv = succeeds(*pip, "install", "--quiet", "uv") and succeeds(
        PYTHON, "-m", "uv", "pip", *project, "--python", PYTHON
    )
    if not by_uv and not succeeds(*pip, *project):
        sys.exit(
            "The install failed, and the lines above say why. If they speak of a connection, check "
            "the internet and run this again. If they speak of building a package, it has no "
            "release for this Python on this kind of computer: try the Python before this one."
        )
    stamp.write_text(wanted)
    fetch_browser_runtime()


def fetch_browser_runtime():
    """Only games in the browser need it, so all else goes on if it cannot be had."""
    return succeeds(PYTHON, "-m", "gamekit.player.runtime")


def apt_installs(packages):
    if not shutil.which("apt-get"):
        return False
    print(f"Installing {', '.join(packages)} with apt-get.", flush=True)
    root = () if os.geteuid() == 0 else ("sudo",)
    apt = (*root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq")
    succeeds(*apt, "update")
    return succeeds(*apt, "install", "--yes", "--no-install-recommends", *packages)


def install_test_programs():
    has_browser = any(map(shutil.which, BROWSERS))
    present = {
        "chromium-headless-shell": has_browser,
        "fonts-noto-color-emoji": sys.platform != "linux" or any(FONTS.rglob("NotoColorEmoji*")),
        "git": shutil.which("git"),
        "npm": shutil.which("npm"),
        "postgresql": shutil.which("initdb")
        or any(Path("/usr/lib/postgresql").glob("*/bin/initdb")),
    }
    missing = [package for package, found in present.items() if not found]
    if not missing or apt_installs(missing):
        return
    if not has_browser and succeeds(PYTHON, "-m", "playwright", "install", "chromium"):
        missing.remove("chromium-headless-shell")
    missing = [package for package in missing if not package.startswith("fonts")]
    if missing:
        sys.exit(
            f"The tests need {' and '.join(missing)} on the PATH. Install, and run this again."
        )


def install_script_checks():
    """Biome and TypeScript read the scripts. Nothing is built with them."""
    stamp, lock = ROOT / "node_modules/installed", (ROOT / "package-lock.json").read_text()
    if stamp.exists() and stamp.read_text() == lock:
        return
    if not succeeds(shutil.which("npm"), "ci", "--no-audit", "--no-fund", "--silent"):
        sys.exit("npm could not install the checks for scripts. Run `npm ci` to see why.")
    stamp.write_text(lock)


def check(command, env, output=None):
    """How a check ended, and the seconds that it took."""
    began, program = time.monotonic(), shutil.which(command[0], path=env["PATH"])
    options = {"cwd": ROOT, "env": env, "stdout": output, "stderr": subprocess.STDOUT}
    return subprocess.run([program, *command[1:]], check=False, **options), time.monotonic() - began


def test():
    """Run every check, even after one fails, and sum them up."""
    set_up("[dev]")
    install_test_programs()
    install_script_checks()
    fetch_browser_runtime()
    with tempfile.TemporaryDirectory(prefix="gamekit-") as home, ThreadPoolExecutor(1) as beside:
        # The notebooks write in a journal, which must not be the user's own.
        env = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", "GAMEKIT_HOME": home}
        env.pop("GAMEKIT_DATABASE_URL", None)
        # The tests often wait for a server, and the other checks use that time.
        others = {
            name: beside.submit(check, command, env, subprocess.PIPE)
            for name, command in CHECKS.items()
        }
        print("== pytest", flush=True)
        results = {"pytest": check(PYTEST, env)}
        for name, other in others.items():
            results[name] = other.result()
            print(f"\n== {name}", flush=True)
            sys.stdout.buffer.write(results[name][0].stdout)
    print()
    for name, (ended, seconds) in results.items():
        print(f"{name:14} {'FAILED' if ended.returncode else 'passed'} in {seconds:.0f} s")
    return int(any(ended.returncode for ended, _ in results.values()))


def test_wide(options):
    """The tests in tests/wide, and those marked wide. Options, such as -k hub, go to pytest."""
    if sys.platform != "linux" or not shutil.which("micromamba"):
        sys.exit("The wider tests need Linux and micromamba. Get it from mamba.readthedocs.io.")
    set_up("[dev]")
    install_test_programs()
    os.environ["PATH"] += f"{os.pathsep}/usr/sbin"
    missing = [package for program, package in WIDE_PROGRAMS.items() if not shutil.which(program)]
    if missing and not apt_installs(missing):
        sys.exit(f"The wider tests need {' and '.join(missing)}. Install, and run this again.")
    settings = ("-v", "--durations=0", "-o", "faulthandler_timeout=0")
    return int(not succeeds(PYTHON, "-m", "pytest", "--wide", *settings, *options))


def gamekit(arguments):
    set_up()
    if not arguments or arguments[0].startswith("-"):
        arguments = ["serve", *arguments]
    command = [str(BIN / "gamekit"), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for gamekit.
    return subprocess.call(command)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("gamekit needs Python 3.11 or later. Get it from python.org.")
    # uv should trust the certificates that the rest of this machine trusts.
    os.environ.setdefault("UV_SYSTEM_CERTS", "true")
    # uv compiles nothing, so without this every kernel would compile its imports again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if sys.argv[1:] in (["-h"], ["--help"]):
        print(__doc__)
    elif sys.argv[1:2] == ["test-wide"]:
        sys.exit(test_wide(sys.argv[2:]))
    else:
        sys.exit(test() if sys.argv[1:] == ["test"] else gamekit(sys.argv[1:]))
