"""These modules hold the rules for carrying, wearing, trading and crafting items."""
