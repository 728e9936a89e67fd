"""AMR parsing: the shipped members, outside parsers, and their ensemble."""
