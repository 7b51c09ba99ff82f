"""The prototyping table and the design test."""
