"""Hypothesis strategies for well-formed graphs and documents."""

from hypothesis import strategies as st

from umrparse.document import AUTHOR, DOCUMENT_TIME, ROOT, Document, Relation, Sentence, Token
from umrparse.graph import Attribute, Edge, Graph, Node
from umrparse.variables import name_variables

CONCEPTS = ["person", "cat", "city", "and", "name", "say-01", "want-01", "go-02", "have-mod-91"]
ROLES = ["ARG0", "ARG1", "ARG2", "op1", "op2", "mod", "place", "temporal", "quote", "part"]
CONSTANTS = [
    ("polarity", "-", False),
    ("quant", "3", False),
    ("quant", "1.5", False),
    ("aspect", "state", False),
    ("aspect", "performance", False),
    ("refer-number", "plural", False),
    ("op1", "Zoë", True),
    ("op2", "São Paulo", True),
    ("value", "https://example.org/~kim/a_(b).pdf#p2", True),
]
WORDS = ["Mira", "cat", "said", "wants", "goes", ".", "#", '"', "(", "24/7", "王芳", "Words:", "::"]


@st.composite
def graphs(draw, max_nodes=7, token_count=6):
    """A connected graph with re-entrancies, cycles and contiguous alignments."""
    variables = [f"v{index}" for index in range(draw(st.integers(1, max_nodes)))]
    nodes = {}
    for variable in variables:
        start = draw(st.integers(0, token_count))
        stop = min(start + draw(st.integers(0, 2)), token_count)
        nodes[variable] = Node(draw(st.sampled_from(CONCEPTS)), tuple(range(start, stop)))
    any_variable, roles = st.sampled_from(variables), st.sampled_from(ROLES)
    edges = []
    for index, child in enumerate(variables[1:], 1):
        parent, role = draw(st.sampled_from(variables[:index])), draw(roles)
        inverted = draw(st.booleans())
        edges.append(Edge(child, role, parent, True) if inverted else Edge(parent, role, child))
    extra = draw(st.lists(st.builds(Edge, any_variable, roles, any_variable), max_size=3))
    edges += [edge for edge in extra if edge.source != edge.target]
    constants = draw(st.lists(st.tuples(any_variable, st.sampled_from(CONSTANTS)), max_size=4))
    attributes = [Attribute(source, *constant) for source, constant in constants]
    return Graph(variables[0], nodes, list(dict.fromkeys(edges)), list(dict.fromkeys(attributes)))


def _relations(firsts, labels, seconds):
    triples = st.builds(Relation, *map(st.sampled_from, (firsts, labels, seconds)))
    distinct = st.lists(triples, max_size=3, unique_by=lambda r: frozenset((r.first, r.second)))
    return distinct.map(lambda relations: [r for r in relations if r.first != r.second])


@st.composite
def documents(draw, max_sentences=4):
    """A document with standard variables and all three layers, which may contradict itself."""
    sentences, known = [], []
    for number in range(1, draw(st.integers(1, max_sentences)) + 1):
        words = draw(st.lists(st.sampled_from(WORDS), min_size=1, max_size=8))
        graph = name_variables(draw(graphs(token_count=len(words))), number)
        own = list(graph.nodes)
        known += own
        order = ["before", "after", "overlap", "contained", "contains", "depends-on"]
        modal = draw(_relations([AUTHOR], ["full-affirmative", "neutral-negative"], own))
        sentence = Sentence(
            [Token(word) for word in words],
            graph,
            temporal=draw(_relations([DOCUMENT_TIME, *known], order, own)),
            modal=[Relation(ROOT, "modal", AUTHOR), *modal] if modal else [],
            coref=draw(_relations(list(known), ["same-entity", "same-event", "subset-of"], own)),
            confidence=draw(st.none() | st.floats(0, 1)),
            fallbacks=draw(st.lists(st.sampled_from(["no-graph", "split: too long"]), max_size=1)),
        )
        sentences.append(sentence)
    identifier = draw(st.none() | st.sampled_from(["doc", "news 1 :: a=b"]))
    return Document(sentences, id=identifier, date=draw(st.none() | st.dates()))
