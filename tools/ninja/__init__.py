"""The description of the build, one module a part."""
