"""How many pages the operating system lets one server hold."""

import sys
from contextlib import suppress

from gamekit.parts.words import count

FILES_A_PAGE = 24
FILES_TO_SPARE = 120
"""For the server itself, its warm kernels, and the teacher's pages."""
FILES_WANTED = 10_240
"""The most that macOS grants."""
PAGES_ON_WINDOWS = 36
"""Its event loop ends at 512 sockets, which is about 42 kernels, warm ones included."""


def allow_more_files() -> None:
    """macOS starts a program with room for 256 open files, which is 14 pages."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = FILES_WANTED if hard == resource.RLIM_INFINITY else min(FILES_WANTED, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def most_pages() -> int:
    if sys.platform == "win32":
        return PAGES_ON_WINDOWS
    import resource

    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    files = FILES_WANTED if files == resource.RLIM_INFINITY else files
    return max(1, (files - FILES_TO_SPARE) // FILES_A_PAGE)


def shortage(students: int) -> str:
    """Why not all of them can have a page open, with the fix, or "" if they can."""
    if (pages := most_pages()) >= students:
        return ""
    if sys.platform == "win32":
        fix = "For a larger class, run gamekit on macOS or Linux."
    else:
        files = students * FILES_A_PAGE + FILES_TO_SPARE
        fix = f"For more, raise the limit on open files (ulimit -Hn) to {files:,}."
    return f"This computer can hold {count(pages, 'open page')}, and not {students}. {fix}"
