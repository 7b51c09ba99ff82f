"""Which card is too strong: the experiment, its verdicts, and the levelling of a deck."""
