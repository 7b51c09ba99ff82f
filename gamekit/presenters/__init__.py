"""What a board or a stage does and shows. Plain Python, which talks to its page through a link."""
