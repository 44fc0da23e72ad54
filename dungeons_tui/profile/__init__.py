"""What is kept for one person across campaigns: settings, hints and crash reports."""
