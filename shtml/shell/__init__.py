"""The command line, the REPL and the notebook extension."""
