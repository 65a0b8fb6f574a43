"""The programs that build and check the project."""
