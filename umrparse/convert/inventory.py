"""The validator's inventory of labels, as the sets that the rules ask about."""

from umrparse.validation.inventory import inventory

_ROLES = {role: label for role, label in inventory("role").items() if not role.endswith("N")}

NAMED_ROLES = frozenset(role for role, label in _ROLES.items() if label.takes != "listed")
CONSTANT_ROLES = frozenset(role for role, label in _ROLES.items() if label.takes != "node")
REPEATABLE = frozenset(role for role, label in _ROLES.items() if label.repeats)
LISTED_VALUES = {role: inventory(role) for role, label in _ROLES.items() if label.takes == "listed"}
NEVER_EVENTS = frozenset(inventory("non-event"))
