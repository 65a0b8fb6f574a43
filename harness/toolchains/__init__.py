"""Real Kotlin: which releases the suite uses, how they are fetched, and how twins are built."""
