"""The recipes for the event tagger and the modal, temporal and coreference parsers."""
