"""The levels. Each par is the shortest win under the usual rules."""

from gamekit.parts.levels import Level

LEVELS = (
    Level(
        "First light",
        """
        round from 2 4
        ______._
        ._____._
        balls 2 1, 2 3, 2 5
        """,
        3,
    ),
    Level(
        "Moonrise",
        """
        round from 2 4
        __|_|.L.
        .__.L|._
        balls 2 0, 2 3, 2 6
        """,
        5,
    ),
    Level(
        "Black hole",
        """
        round from 3 8
        |L||.L||
        _|._.L|_||._|..L
        .L.L.___|_.__L.L
        balls 3 1, 3 5, 3 11
        holes 2 4
        """,
        5,
    ),
    Level(
        "Mercury",
        """
        round from 3 8
        __L|||_.
        ||||.L|||_|_.L.L
        |.|.|..|.|.|.|..
        balls 3 1, 3 5, 3 11
        holes 2 9
        """,
        7,
    ),
    Level(
        "Venus",
        """
        round from 3 8
        ._______
        |._L|__|_|.L_L|.
        _._|.|..|.|.|.._
        balls 3 1, 3 6, 3 11
        holes 2 3
        """,
        8,
    ),
    Level(
        "Mars",
        """
        round from 3 8
        |___|_LL
        .L__L|_.__.__L.L
        _||.___._|||._._
        balls 3 1, 3 6, 3 11
        holes 3 5, 2 13
        """,
        9,
    ),
    Level(
        "The belt",
        """
        round from 3 8
        _|L._L__
        L|||_|_.L_L..L|.
        .|.__|.||...L..|
        balls 3 1, 3 5, 3 10
        holes 2 7, 2 1
        """,
        10,
    ),
    Level(
        "Jupiter",
        """
        round from 4 8
        __L_L|._
        .____|._L|_|||__
        _L.___._.|._|.||
        _..___.|.___._|.
        balls 4 1, 4 6, 4 10
        holes 4 14, 4 3
        """,
        11,
    ),
    Level(
        "Saturn",
        """
        round from 4 8
        L||_.L|.
        |||_______|.___|
        L|___L|_.L|_._L|
        .__L_._||.||._._
        balls 4 1, 4 5, 4 11
        holes 3 5, 4 3
        """,
        12,
    ),
    Level(
        "Uranus",
        """
        round from 4 8
        __L|___.
        .||._L.|._L|.|.|
        __.L|__|___.L___
        |._._.__._L.|_||
        balls 4 0, 4 5, 4 10
        holes 2 10, 4 7
        """,
        14,
    ),
    Level(
        "Neptune",
        """
        round from 4 8
        L_||_.L.
        _||||.L.L.|_.___
        .L|.|||_|__.LLLL
        ..._.|.||._|...|
        balls 4 1, 4 5, 4 10
        holes 4 0, 3 10, 4 2
        """,
        15,
    ),
)
