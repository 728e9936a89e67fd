"""Train the temporal parser on our labels and the temporal dependency graphs."""

import numpy as np
import torch
from torch import Tensor

from training.discourse.choices import Problem, blank_problem, choice_loss
from training.discourse.corpora import Annotated, model_labelled, temporal_graphs
from training.discourse.fitting import fit
from umrparse.discourse.network import LinkNetwork
from umrparse.discourse.temporal import (
    LABELS,
    REFERENCES,
    SHAPE,
    TEMPORAL,
    reference_choices,
    temporal_candidates,
    temporal_units,
)
from umrparse.document import DOCUMENT_TIME


def _problem(document: Annotated) -> Problem:
    problem = blank_problem(document, temporal_units, temporal_candidates, SHAPE)
    problem.own[:, : len(REFERENCES)] = True
    for link in document.links:
        if link.label in LABELS and (unit := problem.index.get(link.second)) is not None:
            if link.first == DOCUMENT_TIME:
                problem.own[unit, 0] = False
                problem.own[unit, len(REFERENCES) + LABELS.index(link.label)] = True
            elif (other := problem.index.get(link.first)) is not None:
                problem.own[unit, REFERENCES.index(problem.units.kinds[other])] = False
                problem.mark_pair(unit, [other], LABELS.index(link.label))
    return problem


def train() -> None:
    network = LinkNetwork(SHAPE)

    def loss_of(problem: Problem) -> Tensor:
        scores = problem.scores(network, np.arange(len(problem.units)))
        unlinked, to_document = problem.own.split([len(REFERENCES), len(LABELS)], dim=1)
        choices = reference_choices(scores, problem.units, problem.candidates).values()
        right = (to_document[:, None], problem.pairs, problem.pairs)
        losses = map(choice_loss, choices, unlinked.split(1, dim=1), right)
        return torch.stack(list(losses)).sum()

    problems = [
        _problem(document) for document in model_labelled("train") + temporal_graphs("train")
    ]
    fit(network, loss_of, [[p for p in problems if len(p.units)]] * 7, TEMPORAL, batch_size=4)
