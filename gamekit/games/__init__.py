"""The shipped games, a folder each. A folder's `GAME` joins its rules, look, bots and solver.

Its rules.md is its Rules tab.
"""
