"""Games played by bots in worker processes, for `sim`, the balance lab and forecasts."""
