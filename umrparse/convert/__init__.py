"""AMR to UMR, by the tables in heuristics/."""
