"""Senses that a network has learned from other senses."""
