"""The journal, critique, rooms and exports."""
