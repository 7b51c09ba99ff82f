"""A sample module. A game beside it can write: import enemies"""

SPEED = 2


def chase(x, target):
    """One step along, toward the target."""
    return x + SPEED if x < target else x - SPEED
