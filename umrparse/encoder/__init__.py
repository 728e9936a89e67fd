"""The one encoder pass that every learned stage reads."""
