"""The design journal: its entries, pins and files."""
