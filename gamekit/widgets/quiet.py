"""Tells a control that was set by the program from one that a person moved."""


class Quiet:
    """True inside its `with` block, so that an observer knows to do nothing."""

    def __init__(self) -> None:
        self._depth = 0

    def __enter__(self) -> None:
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1

    def __bool__(self) -> bool:
        return self._depth > 0
