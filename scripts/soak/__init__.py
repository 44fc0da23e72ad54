"""Looks for faults in long seeded runs. docs/soak.md says what each part does."""
