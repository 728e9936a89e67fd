"""Events, and the modal, temporal and coreference parsers."""
