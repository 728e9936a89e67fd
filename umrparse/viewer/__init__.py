"""The HTML view of a document, and the local web page."""
