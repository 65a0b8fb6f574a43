"""Prepares the twins for `kcts export-kotlin` and `kcts run --each`."""
