"""Long seeded runs that look for faults. docs/saves.md says what each part does."""
