"""Serves notebooks through Voila and JupyterLab."""

import sys

# jsonschema takes this if it is there, for a format that no schema of ours checks. Importing it
# builds a grammar, which would be more than half of a server's start.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
