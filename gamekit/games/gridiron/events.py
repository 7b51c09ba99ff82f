"""What a Big Play's event says. The first list is for a carried ball, the second for a throw."""

WORDS = {
    "burst": (
        (
            "He spins out of a tackle and keeps going!",
            "A stiff arm, and the safety is on the grass!",
            "He hurdles a diving linebacker!",
            "A huge block opens up the sideline!",
        ),
        (
            "A one-handed grab at full stretch!",
            "The ball is tipped, juggled and caught!",
            "The cornerback slips, and he is wide open!",
        ),
    ),
    "stop": (
        (
            "The replay shows that his knee was down at the line.",
            "He cuts back once too often, and is driven back to the line.",
            "The officials confer: he stepped out back at the line.",
        ),
        (
            "The blitz gets home, and the ball is thrown away.",
            "Batted down at the line!",
            "It hits him in the hands, and he drops it.",
        ),
    ),
    "turnover": (
        (
            "The ball is punched loose, and the defence falls on it!",
            "A crunching hit jars it free. The defence has it!",
        ),
        (
            "The safety reads it all the way and picks it off!",
            "Tipped high in the air, and a linebacker is under it!",
        ),
    ),
}
