"""Montrer les cartes et raconter les parties."""
