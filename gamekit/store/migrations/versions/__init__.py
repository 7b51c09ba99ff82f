"""One chain of migrations for each area, named <area>_0001 and onward."""
