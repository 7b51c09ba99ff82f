"""Bridges to Dask, OpenSpiel and PettingZoo. Each needs the extra of that name."""
