"""What stands around any game: its rules, their controls, and replays."""
