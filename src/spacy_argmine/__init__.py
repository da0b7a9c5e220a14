"""Argument mining for spaCy: claims, propositions, and support and attack links."""
