"""Writes requirements.lock, the releases that run.py installs: python tools/lock.py [--upgrade]

It then checks that every laptop can install them from wheels, since few have a compiler. If one
cannot, add the package that it names to HELD, below its first release without that wheel.
"""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
LOCK = "requirements.lock"
HELD = [
    "argon2-cffi-bindings<26",  # Intel Macs
    "nbconvert<7.18",  # It brings turbohtml, which lacks Intel Macs and Windows on ARM.
]
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
LAPTOPS = {
    "x86_64-apple-darwin": PYTHONS,
    "aarch64-apple-darwin": PYTHONS,
    "x86_64-pc-windows-msvc": PYTHONS,
    "aarch64-pc-windows-msvc": PYTHONS[1:],  # PyYAML has no wheel there for 3.11.
    "x86_64-manylinux_2_28": PYTHONS,
    "aarch64-manylinux_2_28": PYTHONS,
}


def resolve(*options: str, given: str = "") -> str:
    """What went wrong, or "" if nothing did."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "pyproject.toml", *options]
    ran = subprocess.run(command, cwd=ROOT, input=given, capture_output=True, text=True)
    return ran.stderr if ran.returncode else ""


def main() -> str | None:
    everywhere = ("--universal", "--python-version", PYTHONS[0], "--extra", "dev", "-c", "-")
    written = ("--no-annotate", "--custom-compile-command", "python tools/lock.py", "-o", LOCK)
    if fault := resolve(*everywhere, *written, *sys.argv[1:], given="\n".join(HELD)):
        return fault
    for laptop, pythons in LAPTOPS.items():
        for python in pythons:
            there = ("--python-platform", laptop, "--python-version", python)
            if fault := resolve("--only-binary", ":all:", "-c", LOCK, *there):
                return f"Python {python} on {laptop} cannot install it.\n{fault}"
        print(f"{laptop} has every wheel for Python {pythons[0]} to {pythons[-1]}.")
    return None


if __name__ == "__main__":
    sys.exit(main())
