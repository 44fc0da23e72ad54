"""Holds the balance lab's screens, and the charts that `sim` prints too."""
