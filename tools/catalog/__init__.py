"""Joins the spec, the corpus and the citations in ref/ into catalog.json, and checks them."""
