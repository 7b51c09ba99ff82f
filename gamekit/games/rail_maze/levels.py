"""The levels. Each par is the shortest win under the usual rules."""

from gamekit.parts.levels import Level

LEVELS = (
    Level(
        "First train",
        """
        #..#.
        S-|-G
        .#..#
        """,
        7,
    ),
    Level(
        "The points",
        """
        #.F|G
        S-<.#
        ..L-#
        """,
        8,
    ),
    Level(
        "Round the wood",
        """
        S-|L.
        .##-.
        G|-F#
        """,
        11,
    ),
    Level(
        "Request stop",
        """
        LJLFG
        JFPLF
        S|LJL
        7^VFJ
        """,
        11,
    ),
    Level(
        "Market day",
        """
        <J-|F
        LVFLV
        LPL7G
        SL-77
        """,
        12,
    ),
    Level(
        "The long way",
        """
        SJ7L7>
        7LLJFL
        L7J7PG
        >FVX7<
        """,
        14,
    ),
    Level(
        "Branch line",
        """
        FL##7F
        F7PF7G
        JJ|-P7
        S--LLL
        """,
        16,
    ),
    Level(
        "Two tickets",
        """
        SLJF|V
        <PFX7|
        7JVLLG
        7PJV^L
        L#JL-7
        """,
        18,
    ),
    Level(
        "Junction",
        """
        SF^FJL
        J|PPJJ
        LFJ^L-
        |7777L
        7^J7JG
        """,
        20,
    ),
    Level(
        "Rush hour",
        """
        S-7#|J
        -LPPL-
        JP-|FL
        F-JFJG
        JLJVVF
        """,
        21,
    ),
    Level(
        "Night mail",
        """
        ^JP|L|7
        J|FJ77J
        7FPJ^PF
        S7-->XG
        FFF7L#-
        """,
        23,
    ),
    Level(
        "Grand tour",
        """
        |XLF|VJ
        S7L77#G
        7LPL|JF
        J-PFL-F
        JP>V-7^
        7F-L>>#
        """,
        25,
    ),
)
