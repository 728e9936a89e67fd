"""Turns an AMR graph into a UMR graph, by the tables of heuristics/ and the sentence's UD."""
