"""All that leans on the private parts of other projects. No public hook does any of these jobs.

Each has a test in tests/upstream/ that fails, by name, when its project moves.
"""

from pathlib import Path

STATIC = Path(__file__).parent / "static"
