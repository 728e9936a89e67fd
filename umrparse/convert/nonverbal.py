"""Clauses with "be", which AMR leaves without a predicate and UMR gives an abstract one."""

from umrparse.convert.concepts import shift_arguments
from umrparse.convert.draft import Draft, Link, Vertex
from umrparse.convert.grammar import Grammar
from umrparse.convert.inventory import NEVER_EVENTS

_CLAUSE_ROLES = frozenset(
    {"time", "condition", "concession", "concessive-condition", "duration", "frequency"}
    | {"polarity", "mode", "polite", "li", "degree"}
)
_CLAUSE_DEPRELS = ("advmod", "advcl", "obl", "discourse")
_CLAUSE_CONCEPTS = NEVER_EVENTS | {"cause-01", "request-confirmation-91", "infer-91", "say-01"}
_DEFINITE = frozenset({"the", "this", "that", "these", "those", "which"})


def convert_copulas(draft: Draft) -> None:
    """Replace each `:domain`."""
    for vertex in list(draft.vertices):
        if domain := vertex.link("domain"):
            _convert_domain(draft, vertex, domain)


def _convert_domain(draft: Draft, predicate: Vertex, domain: Link) -> None:
    grammar = draft.grammar
    first = next(iter(predicate.operands()), predicate)
    copula = grammar.dependent(first.word, "cop")
    if copula is None:
        copula = grammar.dependent(domain.target.word, "cop")
        if copula is None and domain.inverted:
            draft.turn(domain, "mod")
            draft.note("attributive :mod", predicate.concept)
            return
    concept, role = _clause_type(grammar, first, domain.target)
    clause = draft.add(concept, copula)
    domain.role = "ARG1"
    draft.move_source(domain, clause)
    _raise_clause(draft, predicate, clause)
    draft.connect(clause, role, predicate)
    if concept == "belong-91":
        _make_possession(draft, clause, predicate)


def _clause_type(grammar: Grammar, predicate: Vertex, subject: Vertex) -> tuple[str, str]:
    """The abstract predicate, and the role that the predicative word has in it."""
    word = predicate.word
    token = grammar[word]
    if token.upos == "PRON" and token.feats.get("Poss") == "Yes":
        return "belong-91", "ARG2"
    # In "her prominence", AMR makes the owner the :domain of an adjective.
    owner = grammar[subject.word]
    names_quality = owner.head == word and owner.deprel.startswith("nmod")
    determiner = grammar.lemma(grammar.dependent(word, "det"))
    if names_quality or (token.upos in ("ADJ", "ADV", "VERB", "ADP") and not determiner):
        return "have-mod-91", "ARG2"
    definite = (
        token.upos in ("PRON", "PROPN", "NUM")
        or "umr-unknown" in (predicate.concept, subject.concept)
        or determiner in _DEFINITE
        or grammar.dependents(word, "nmod:poss")
    )
    return ("identity-91", "ARG2") if definite else ("have-role-91", "ARG3")


def _make_possession(draft: Draft, clause: Vertex, predicate: Vertex) -> None:
    """AMR may write "is mine" as a thing that I possess; `belong-91` takes the owner itself."""
    owner = predicate.link("poss")
    if owner and len(predicate.out) == len(predicate.into) == 1 and not predicate.values:
        draft.connect(clause, "ARG2", owner.target)
        draft.remove(predicate)


def convert_existentials(draft: Draft) -> None:
    """Give "there is" its `exist-91`."""
    grammar = draft.grammar
    verbs = {
        grammar.dependent(word.head, "nsubj"): word.head
        for index, word in enumerate(grammar.words)
        if word.deprel == "expl"
        and grammar.lemma(index) == "there"
        and grammar.lemma(word.head) == "be"
    }
    verbs.pop(None, None)
    for vertex in list(draft.vertices) if verbs else ():
        if (verb := verbs.pop(vertex.word, None)) is not None:
            _convert_existential(draft, vertex, verb)


def _convert_existential(draft: Draft, theme: Vertex, verb: int) -> None:
    for link in theme.into:
        clause = link.source
        if clause.concept == "exist-91":
            return
        if clause.concept == "have-place-91" and link.role == "ARG1":
            clause.concept = "exist-91"
            shift_arguments(clause, {"ARG1": "ARG2", "ARG2": "ARG1"})
            draft.align(clause, (verb,))
            draft.note("clause exist-91", theme.concept)
            return
    # "There was a fight" has its event already.
    if not theme.is_frame and (theme is draft.root or any(not up.inverted for up in theme.into)):
        clause = draft.add("exist-91", verb)
        if place := theme.link("location"):
            place.role = "ARG1"
            draft.move_source(place, clause)
        _raise_clause(draft, theme, clause)
        draft.connect(clause, "ARG2", theme)


def _raise_clause(draft: Draft, phrase: Vertex, clause: Vertex) -> None:
    """Put `clause` where `phrase` stood for the whole clause, with what modifies the whole."""
    grammar = draft.grammar

    def is_adverbial(vertex: Vertex) -> bool:
        word = grammar[vertex.word]
        attached = word.head is not None and word.head in (phrase.word, clause.word)
        return attached and word.deprel.startswith(_CLAUSE_DEPRELS)

    def governs_clause(link: Link) -> bool:
        source = link.source
        word = grammar[source.word]
        if word.head == phrase.word and word.deprel.startswith(("amod", "acl")):
            return False
        return not link.inverted or source.concept in _CLAUSE_CONCEPTS or is_adverbial(source)

    draft.take_place(phrase, clause, governs_clause)
    for link in list(phrase.out):
        numbered = link.role.startswith(("ARG", "op"))
        if not numbered and (link.role in _CLAUSE_ROLES or is_adverbial(link.target)):
            draft.move_source(link, clause)
    for role in [role for role in phrase.values if role in _CLAUSE_ROLES]:
        # The negation in "is unhappy" belongs to the word.
        if not (phrase.tokens and phrase.values[role][0].tokens == phrase.tokens):
            clause.values[role] = phrase.values.pop(role)
    draft.note(f"clause {clause.concept}", phrase.concept)
