"""A steady-state day on a real graph, for Kithly and for two baselines."""
