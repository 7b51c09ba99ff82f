"""A game with all that it needs, to be stored, sent, and opened somewhere else."""

from gamekit.library.bundles.bundle import GameBundle, open_bundle
from gamekit.library.bundles.packing import bundle_of

__all__ = ["GameBundle", "bundle_of", "open_bundle"]
