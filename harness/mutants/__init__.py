"""Measures the corpus: does it notice a reference that is wrong?"""
