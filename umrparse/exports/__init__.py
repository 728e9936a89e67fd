"""A document as a table of events, as one network, or as pictures of its graphs."""
