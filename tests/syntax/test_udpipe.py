import pytest
from ufal import udpipe

from umrparse import Document, ModelError
from umrparse.syntax.analyser import Analyser

SENTENCE = """\
1|Cats|cat|NOUN|NNS|_|4|nsubj|_|_
2-3|don't|_|_|_|_|_|_|_|_
2|do|do|AUX|VBP|_|4|aux|_|_
3|not|not|PART|RB|_|4|advmod|_|_
4|swim|swim|VERB|VB|_|0|root|_|SpaceAfter=No
5|.|.|PUNCT|.|_|4|punct|_|_

""".replace("|", "\t")


def train(path, tokenizer):
    reader, sentences = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
    reader.setText(SENTENCE * 100)
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.push_back(sentence)
    options = tokenizer, "iterations=1", "iterations=1;hidden_layer=8"
    method, error = "morphodita_parsito", udpipe.ProcessingError()
    path.write_bytes(udpipe.Trainer.train(method, sentences, udpipe.Sentences(), *options, error))
    return path


def test_a_model_with_multiword_tokens_finds_sentences_and_leaves_the_words_to_us(tmp_path):
    model = train(tmp_path / "model", "epochs=1;dimension=16;batch_size=10;learning_rate=0.02")
    # No capital follows the full stop, so the model decides.
    document = Analyser(model).analyse(Document([], "Cats don't swim. cats don't swim."))
    assert [s.words[1:] for s in document.sentences] == [["do", "n't", "swim", "."]] * 2
    assert all(token.deprel for token in document.sentences[1].tokens)


def test_a_model_without_a_tokenizer_says_so(tmp_path):
    with pytest.raises(ModelError, match="has no tokenizer"):
        Analyser(train(tmp_path / "model", "none")).analyse(Document([], "Cats swim. so do I."))
