"""What the board and the stage share: keeping a match, and the way back to it."""
