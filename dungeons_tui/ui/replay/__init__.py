"""Looking back at a campaign: its replay and its chronicle."""
