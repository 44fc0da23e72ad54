"""Has bots play games in worker processes, for `sim`, the balance lab and forecasts."""
