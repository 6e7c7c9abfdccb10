"""Python and Hy: how each is read, run, printed and hinted at."""
