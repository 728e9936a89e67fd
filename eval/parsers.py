"""Development scores of the AMR parsers and the aligner."""

import gzip
import json
from collections.abc import Iterator
from functools import cache

import penman

from training.analysis import analysed
from training.paths import CORPORA
from training.readers.gold_amr import amr_sentences, umr_sentences
from training.readers.model_labelled import labelled_documents
from umrparse.amr.aligner import Aligner
from umrparse.document import Document, Sentence
from umrparse.scoring.counts import Counts


@cache
def development_set(name: str) -> list[Sentence]:
    """Sentences over syntactic words, with their gold AMR."""
    if name == "model-labelled":
        documents = [analysed(labelled.document) for labelled in labelled_documents("dev")]
        return [sentence for document in documents for sentence in document.sentences]
    sentences = amr_sentences(name) if "/" in name else umr_sentences()[name]
    return analysed(Document(sentences)).sentences
