"""What the lab hands back: sentences first, then charts, then the figures behind them."""
