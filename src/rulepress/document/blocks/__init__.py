"""The blocks that print rules: tables, cards, examples, odds and appendices."""
