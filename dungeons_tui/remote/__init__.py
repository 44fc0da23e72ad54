"""What every remote seat needs, however it connects: its app, driver, keyboard and limits."""
