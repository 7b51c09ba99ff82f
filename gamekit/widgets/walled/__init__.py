"""A class's games in its visitors' browsers, each in a frame that can reach nothing."""
