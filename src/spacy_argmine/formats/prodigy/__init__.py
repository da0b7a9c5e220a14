"""Prodigy's tasks."""
