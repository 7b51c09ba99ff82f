"""Games to and from OpenSpiel."""

from gamekit.lab.adapters.from_openspiel import from_openspiel
from gamekit.lab.adapters.to_openspiel import to_openspiel

__all__ = ["from_openspiel", "to_openspiel"]
