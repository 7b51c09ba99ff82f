"""What an action game is made of: sprites, maps, bodies, a camera and sounds."""
