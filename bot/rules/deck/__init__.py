"""Deck of Adventures."""
