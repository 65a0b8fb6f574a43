"""Bytecode mutants of the real kotlinx.coroutines, judged by the twins."""
