"""Aspect from Universal Dependencies, after the decision tree of the UMR guidelines."""

from collections.abc import Iterator
from pathlib import Path

from umrparse.convert.concepts import concept_in
from umrparse.convert.draft import Draft, Vertex
from umrparse.convert.grammar import Grammar
from umrparse.tables import read_table

ASPECTS = ("performance", "state", "activity", "process", "habitual", "endeavor")
CUES = ("adverb", "auxiliary", "verb", "governor", "preposition")


class AspectRules:
    """Applies aspect-cues.tsv and event-concepts.tsv."""

    def __init__(self, heuristics: Path | None) -> None:
        self._cues: dict[str, dict[str, str]] = {cue: {} for cue in CUES}
        for row in read_table("aspect-cues", heuristics):
            lemmas = row.required("lemmas").split()
            self._cues[row.choice("cue", CUES)] |= dict.fromkeys(
                lemmas, row.choice("aspect", ASPECTS)
            )
        self._usual = {
            (concept_in(row, "concept"), row.choice("upos", ("NOUN", "VERB"))): row.choice(
                "aspect", ASPECTS
            )
            for row in read_table("event-concepts", heuristics)
        }

    def is_event(self, draft: Draft, vertex: Vertex) -> bool:
        """Verbs, predicates of a copula, and nouns that are known to name events."""
        token = draft.grammar[vertex.word]
        if token.upos == "NOUN" and (vertex.concept, "NOUN") in self._usual:
            return token.deprel != "compound" and not vertex.is_modifier
        if not vertex.is_frame:
            return False
        if token.upos == "VERB":
            return token.deprel not in ("amod", "compound", "case") and not vertex.is_abstract
        predicative = token.upos == "ADJ" and token.deprel in ("xcomp", "conj")
        return (
            vertex is draft.root
            or bool(draft.grammar.dependents(vertex.word, "cop"))
            or (predicative and not vertex.is_modifier)
        )

    def aspect(self, draft: Draft, vertex: Vertex) -> tuple[str, str]:
        """The aspect of an event, and the reason for it."""
        token = draft.grammar[vertex.word]
        if token.upos in ("NOUN", "PROPN"):
            if usual := self._usual.get((vertex.concept, "NOUN")):
                return usual, "event noun"
            if not draft.grammar.dependents(vertex.word, "cop"):
                return "process", "event noun"
        if token.upos not in ("VERB", "") or vertex.is_abstract:
            return "state", "nonverbal predicate"
        return next(found for found in self._verb_aspects(draft.grammar, vertex) if found[0])

    def _verb_aspects(self, grammar: Grammar, vertex: Vertex) -> Iterator[tuple[str, str]]:
        """What each test says, the strongest first; the aspect is empty if it says nothing."""
        word, token = vertex.word, grammar[vertex.word]
        usual = self._usual.get((vertex.concept, "VERB"), "")
        auxiliaries = grammar.lemmas(word, "aux")
        yield self._cued("verb", [grammar.lemma(word)]), "kind of verb"
        yield "state" if usual == "state" else "", "kind of verb"
        yield self._cued("adverb", grammar.lemmas(word, "advmod")), "adverb"
        yield self._cued("auxiliary", auxiliaries), "auxiliary"
        if token.deprel == "xcomp":
            yield self._cued("governor", [grammar.lemma(token.head)]), "governing verb"
        if token.xpos == "VBG" and "be" in auxiliaries:
            yield "activity", "progressive"
        if _is_generic_present(grammar, word):
            yield "habitual", "simple present"
        if vertex.link("duration"):
            yield "endeavor", "duration"
        if not grammar.dependents(word, "obj"):
            obliques = grammar.dependents(word, "obl")
            prepositions = [case for noun in obliques for case in grammar.lemmas(noun, "case")]
            yield self._cued("preposition", prepositions), "path without a goal"
        yield usual, "kind of verb"
        if token.xpos == "VBG" and token.deprel != "advcl" and not grammar.dependents(word, "mark"):
            yield "activity", "participle"
        yield "performance", "default"

    def _cued(self, cue: str, lemmas: list[str]) -> str:
        aspects = self._cues[cue]
        return next((aspects[lemma] for lemma in lemmas if lemma in aspects), "")


def _is_generic_present(grammar: Grammar, word: int | None) -> bool:
    """The simple present with a plural subject; with a singular one it is as often narrative."""
    subject = grammar[grammar.dependent(word, "nsubj")]
    return grammar[word].xpos == "VBP" and subject.feats.get("Number") != "Sing"
