"""Makes the manual's pictures again: python -m tools.pictures [PICTURE...]

With no name it makes them all, which takes about six minutes. Most come from the examples of the
page that shows them.
"""

from tools.pictures import boards, drawn, film, first_hour, lesson
from tools.pictures.taking import MAKERS

__all__ = ["MAKERS", "boards", "drawn", "film", "first_hour", "lesson"]
