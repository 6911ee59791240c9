"""The builder of Deck of Adventures."""
