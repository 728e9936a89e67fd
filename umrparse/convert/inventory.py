"""The roles of UMR and what may fill them."""

_NUMBERED = frozenset(f"ARG{number}" for number in range(7))
CLOSED = frozenset(
    {"aspect", "refer-person", "refer-number", "refer-definiteness", "modal-strength"}
)
_NODE_ONCE = _NUMBERED | frozenset(
    """according-to actor affectee age apprehensive beneficiary calendar causer co-actor companion
    comparison domain era experiencer extent force frequency goal group instrument li material
    medium modal-predicate name ord part-of-phraseme predicative-noun range recipient scale season
    source start stimulus subevent substitute subtraction theme timezone topic undergoer unit
    vocative weekday""".split()
)
_NODE_REPEATED = frozenset(
    """anchor axis cause clausal-marker color concession concessive-condition condition
    configuration destination direction duration effect example interjection manner mod orientation
    other-role parenthesis part path place possessor pure-addition purpose quote reason regard
    result size temporal""".split()
)
_EITHER_ONCE = frozenset(
    """century day dayperiod decade degree mode month polarity polite quarter value wiki year
    year2""".split()
)
CONSTANT_ROLES = _EITHER_ONCE | CLOSED | {"quant", "time"}
REPEATABLE = _NODE_REPEATED | {"quant", "time"}
NAMED_ROLES = _NODE_ONCE | _NODE_REPEATED | _EITHER_ONCE | {"quant", "time"}
NEVER_EVENTS = frozenset(
    """multi-sentence and or but-91 contrast-91 unexpected-co-occurrence-91 have-apprehensive-91
    have-condition-91 have-pure-addition-91 have-substitution-91 have-concession-91
    have-concessive-condition-91 have-subtraction-91 byline-91 cite-91 course-91
    distribution-range-91 emit-sound-91 hyperlink-91 mean-91 proverb-91 publication-91 range-91
    rate-entity-91 reference-illustration-91 score-on-scale-91 statistical-test-91
    street-address-91 weather-91""".split()
)
