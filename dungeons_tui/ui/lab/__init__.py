"""The balance lab: its screens, and the charts that `sim` prints too."""
