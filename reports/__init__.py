"""Turns results, the spec and coverage into a static site."""
