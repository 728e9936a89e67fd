"""The rule tables, as data. README.md describes them."""
