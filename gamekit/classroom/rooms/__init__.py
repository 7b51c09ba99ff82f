"""Turn-based games played from several devices, which meet in the database."""
