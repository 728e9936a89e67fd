"""The texts that sense vectors are made from: SemCor, and WordNet's glosses and examples."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from training.paths import archive_texts
from umrparse.layers.inventory import Indices, Inventory, Target, entry_of
from umrparse.layers.wordnet import CATEGORIES, WordNet

_GLOSS_LEMMAS = 2
_GLOSS_WORDS = 14
_GLOSS_USES = 2
_WORD = re.compile(r"\w+(?:-\w+)*|'s|[^\w\s]")
_SEMCOR_WORD = re.compile(r"<(?:wf|punc)([^>]*)>([^<]+)<")
_SYNSET_RELATIONS = (
    *("hypernyms", "instance_hypernyms", "member_holonyms", "part_holonyms", "substance_holonyms"),
    *("attributes", "entailments", "causes", "also_sees", "verb_groups", "similar_tos"),
    "topic_domains",
)
_LEMMA_RELATIONS = ("derivationally_related_forms", "pertainyms", "antonyms")


@dataclass(slots=True)
class Texts:
    """Sentences and their targets. A target's answer is a sense, or -1 if it is not known."""

    sentences: list[list[str]] = field(default_factory=list)
    # The SemCor file or the synset that each sentence is from.
    sources: list[int] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    answers: list[int] = field(default_factory=list)

    def add(self, words: list[str], source: int, tags: list[tuple[range, range, int]]) -> None:
        """Each tag is the words, the candidates and the answer."""
        self.targets += [Target(len(self.sentences), tuple(at), senses) for at, senses, _ in tags]
        self.answers += [answer for _, _, answer in tags]
        self.sentences.append(words)
        self.sources.append(source)


@dataclass(frozen=True, slots=True)
class Database:
    """All of WordNet that the recipe needs. The lists and `categories` go by synset."""

    inventory: Inventory
    edges: Indices
    categories: Indices
    names: list[list[str]]
    definitions: list[str]
    examples: list[list[str]]


def _related(synset: Any) -> Iterator[Any]:
    for relation in _SYNSET_RELATIONS:
        yield from getattr(synset, relation)()
    for lemma in synset.lemmas():
        for relation in _LEMMA_RELATIONS:
            yield from (other.synset() for other in getattr(lemma, relation)())


def read_database(wordnet: WordNet) -> Database:
    synsets = list(wordnet.all_synsets())
    numbers = {synset: number for number, synset in enumerate(synsets)}
    senses = {
        lemma.key(): numbers[lemma.synset()]
        for part_of_speech in "nvar"
        for name in sorted(wordnet.all_lemma_names(part_of_speech))
        for lemma in wordnet.lemmas(name, part_of_speech)
    }
    edges = [(numbers[synset], numbers[other]) for synset in synsets for other in _related(synset)]
    return Database(
        Inventory(list(senses), np.array(list(senses.values()))),
        np.unique(np.sort(edges), axis=0),
        np.array([CATEGORIES.index(synset.lexname()) for synset in synsets]),
        [synset.lemma_names() for synset in synsets],
        [synset.definition() for synset in synsets],
        [synset.examples() for synset in synsets],
    )


def _tagged_sense(attributes: str, inventory: Inventory) -> int | None:
    """Names are tagged as person, group or location, which are no senses of their words."""
    found = re.search(r"lemma=(\S+) .*lexsn=([^\s;]+)", attributes)
    if found is None or " rdf=" in attributes:
        return None
    return inventory.number(f"{found[1]}%{found[2]}".lower())


def read_semcor(inventory: Inventory, folders: tuple[str, ...]) -> Texts:
    texts = Texts()
    files = sorted(archive_texts("senses/semcor3.0/semcor3.0.tar.gz"))
    for number, (name, text) in enumerate(files):
        for sentence in text.split("<s snum")[1:] if name.startswith(folders) else ():
            words: list[str] = []
            tags = []
            for attributes, form in _SEMCOR_WORD.findall(sentence):
                start = len(words)
                words += form.replace("_", " ").split() or [form]
                if (sense := _tagged_sense(attributes, inventory)) is not None:
                    senses = inventory.senses(*entry_of(inventory.keys[sense]))
                    tags.append((range(start, len(words)), senses, sense))
            texts.add(words, number, tags)
    return texts


class Reader:
    """Finds the entries of untagged words, by the way in which SemCor uses each form most."""

    def __init__(self, wordnet: WordNet, inventory: Inventory, semcor: Texts) -> None:
        self._wordnet, self._inventory = wordnet, inventory
        uses = Counter(word.lower() for words in semcor.sentences for word in words)
        tagged: dict[str, Counter[range]] = defaultdict(Counter)
        for target in semcor.targets:
            for word in target.words:
                form = semcor.sentences[target.sentence][word].lower()
                tagged[form][target.senses if len(target.words) == 1 else range(0)] += 1
        self._known = {form: range(0) for form, count in uses.items() if count > 20}
        for form, entries in tagged.items():
            senses, count = max(entries.items(), key=lambda item: (bool(item[0]), item[1]))
            if senses and count > uses[form] / 5 and senses != inventory.senses("be", "v"):
                self._known[form] = senses

    def senses(self, word: str) -> range:
        form = word.lower()
        if form not in self._known:
            found = (self._inventory.senses(self._wordnet.morphy(form, p), p) for p in "nvar")
            self._known[form] = next(filter(None, found), range(0))
        return self._known[form]


def _gloss_texts(database: Database, reader: Reader, synsets: list[int]) -> Texts:
    """ "lemma , lemma : definition". The first target of each is its lemmas, without candidates."""
    texts = Texts()
    for synset in synsets:
        lemmas = " , ".join(database.names[synset][:_GLOSS_LEMMAS]).replace("_", " ").split()
        definition = _WORD.findall(database.definitions[synset])[:_GLOSS_WORDS]
        tags = [
            (range(at, at + 1), senses, -1)
            for at, word in enumerate(definition, len(lemmas) + 1)
            if (senses := reader.senses(word))
        ]
        texts.add([*lemmas, ":", *definition], synset, [(range(len(lemmas)), range(0), -1), *tags])
    return texts


def _example_texts(database: Database, wordnet: WordNet, senses: list[int]) -> Texts:
    """For each of `senses`, the first of WordNet's examples that uses its lemma."""
    texts, inventory = Texts(), database.inventory
    for sense in senses:
        lemma, part_of_speech = entry_of(inventory.keys[sense])
        synset = int(inventory.synsets[sense])
        uses = (
            (words, at)
            for words in map(_WORD.findall, database.examples[synset])
            for at, word in enumerate(map(str.lower, words))
            if word[0] == lemma[0] and lemma in (word, wordnet.morphy(word, part_of_speech))
        )
        if use := next(uses, None):
            words, at = use
            candidates = inventory.senses(lemma, part_of_speech)
            texts.add(words, synset, [(range(at, at + 1), candidates, sense)])
    return texts


def _gloss_entries(database: Database, reader: Reader) -> Counter[range]:
    """How often the glosses and examples use each entry."""
    texts = (*database.definitions, *(text for texts in database.examples for text in texts))
    return Counter(reader.senses(word) for text in texts for word in _WORD.findall(text))


def all_texts(wordnet: WordNet, database: Database, verbs: Texts) -> dict[str, Texts]:
    """Glosses and examples are read only for entries that are ambiguous and not very rare."""
    inventory = database.inventory
    semcor = read_semcor(inventory, ("brown1", "brown2"))
    reader = Reader(wordnet, inventory, semcor)
    uses = _gloss_entries(database, reader)
    tagged = {target.senses for target in (*semcor.targets, *verbs.targets)}
    senses = [
        sense
        for entry in inventory.entries.values()
        if len(entry) > 1 and (entry in tagged or uses[entry] >= _GLOSS_USES)
        for sense in entry
    ]
    seen = set(semcor.answers)
    return {
        "semcor": semcor,
        "glosses": _gloss_texts(database, reader, sorted(set(inventory.synsets[senses].tolist()))),
        "examples": _example_texts(database, wordnet, [s for s in senses if s not in seen]),
    }
