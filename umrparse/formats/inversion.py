"""Roles that are written under their target, as `:role-of`."""

from umrparse.graph import Edge

# Roles that end in `-of` without being inversions.
_UNINVERTED = frozenset({"consist-of", "prep-on-behalf-of", "prep-out-of"})


def written_edge(parent: str, role: str, child: str) -> Edge:
    """The edge that `parent :role child` stands for."""
    if role.endswith("-of") and role not in _UNINVERTED and role != "-of":
        return Edge(child, role[:-3], parent, inverted=True)
    return Edge(parent, role, child)
