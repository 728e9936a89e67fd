from umrparse import Document, Relation, Sentence, Token
from umrparse.formats.amr import read_amr


def annotated(*sentences, coref=(), modal=()):
    """A document from pairs of words and a graph with `~e.N` alignments."""
    document = Document(read_amr("\n\n".join(f"# ::tok {w}\n{graph}" for w, graph in sentences)))
    document.sentences[-1].coref = [Relation(a, "same-entity", b) for a, b in coref]
    document.sentences[-1].modal = [Relation(*triple) for triple in modal]
    return document


def analysed(text):
    """A sentence from words written as text/UPOS/head/deprel, with - as the root's head."""
    fields = (word.split("/") for word in text.split())
    return Sentence(
        [
            Token(form, lemma=form, upos=upos, head=None if head == "-" else int(head), deprel=rel)
            for form, upos, head, rel in fields
        ]
    )
