"""Long seeded runs that look for faults. docs/soak.md says what each part does."""
