import torch
from hypothesis import given
from hypothesis import strategies as st

from umrparse.discourse.coreference import coreference_candidates
from umrparse.discourse.modal import modal_candidates
from umrparse.discourse.temporal import temporal_candidates
from umrparse.discourse.units import ENTITY, EVENT, NO_UNIT, TIME, make_units
from umrparse.document import Sentence, Token

WORDS = st.tuples(
    st.sampled_from(["Mira", "she", "cat", '"']), st.sampled_from([ENTITY, EVENT, TIME])
)


def units_of(text):
    sentences = [Sentence([Token(word, lemma=word) for word, _ in own]) for own in text]
    chosen = [{index: kind for index, (_, kind) in enumerate(own)} for own in text]
    return make_units(sentences, [torch.zeros(len(own), 1) for own in text], chosen)


@given(st.lists(st.lists(WORDS, min_size=1, max_size=6), min_size=1, max_size=5))
def test_candidates_are_distinct_and_never_in_a_later_sentence(text):
    units = units_of(text)
    for find in (modal_candidates, temporal_candidates, coreference_candidates):
        for unit, row in enumerate(find(units).tolist()):
            others = [other for other in row if other != NO_UNIT]
            assert len({unit, *others}) == len(others) + 1
            assert all(
                units.positions[o].sentence <= units.positions[unit].sentence for o in others
            )
            assert find is not coreference_candidates or all(other < unit for other in others)


def test_a_name_is_a_candidate_at_any_distance():
    units = units_of([[("Mira", ENTITY)], *[[("cat", ENTITY)] * 10] * 100, [("Mira", ENTITY)]])
    assert 0 in coreference_candidates(units)[-1]
