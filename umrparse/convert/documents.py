"""Converts whole files of AMR, without the neural stages."""

from dataclasses import replace

from umrparse.amr.aligner import Aligner
from umrparse.convert.converter import Converter
from umrparse.document import AUTHOR, ROOT, Document, Relation, Sentence
from umrparse.syntax.analyser import Analyser
from umrparse.syntax.regroup import restore_tokens
from umrparse.variables import name_variables

NO_TEXT_FALLBACK = "converted-without-text"


def convert_document(amrs: Document, analyser: Analyser, converter: Converter) -> Document:
    """The UMR of each sentence's AMR, over the tokens as given."""
    aligner = Aligner()
    analysed = analyser.analyse(amrs)
    sentences = [
        _converted(sentence, number, aligner, converter)
        for number, sentence in enumerate(analysed.sentences, 1)
    ]
    return restore_tokens(replace(analysed, sentences=sentences), amrs)


def _converted(sentence: Sentence, number: int, aligner: Aligner, converter: Converter) -> Sentence:
    if sentence.graph is None:
        return sentence
    conversion = converter.convert(aligner.align(sentence.graph, sentence.tokens), sentence.tokens)
    graph = name_variables(conversion.graph, number)
    names = dict(zip(conversion.graph.nodes, graph.nodes, strict=True))
    modal = [Relation(AUTHOR, label, names[event]) for event, label in conversion.modal.items()]
    return replace(
        sentence,
        graph=graph,
        modal=[Relation(ROOT, "modal", AUTHOR), *modal] if modal else [],
        fallbacks=sentence.fallbacks + ([] if sentence.tokens else [NO_TEXT_FALLBACK]),
    )
