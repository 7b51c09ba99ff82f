"""A race at a page's start shows on only a few loads of many."""

from tests.server import test_pages


def test_the_first_frame_appears_on_20_loads_of_20(visit, voila):
    test_pages.test_the_first_frame_appears_on_every_load(visit, voila, loads=20)
