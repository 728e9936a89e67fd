"""Train the modal parser on our labels."""

from torch import Tensor

from training.discourse.choices import Problem, blank_problem, choice_loss
from training.discourse.corpora import Annotated, model_labelled
from training.discourse.fitting import fit
from umrparse.discourse.modal import (
    KEYWORD_SOURCES,
    MODAL,
    SHAPE,
    STRENGTHS,
    modal_candidates,
    modal_units,
)
from umrparse.discourse.network import LinkNetwork


def _problem(document: Annotated) -> Problem:
    problem = blank_problem(document, modal_units, modal_candidates, SHAPE)
    for link in document.links:
        if link.label in STRENGTHS and (unit := problem.index.get(link.second)) is not None:
            strength = STRENGTHS.index(link.label)
            if link.first in KEYWORD_SOURCES:
                problem.own[unit, KEYWORD_SOURCES.index(link.first) * len(STRENGTHS) + strength] = (
                    True
                )
            elif link.first in problem.index:
                problem.mark_pair(unit, [problem.index[link.first]], strength)
    return problem


def train() -> None:
    network = LinkNetwork(SHAPE)

    def loss_of(problem: Problem) -> Tensor:
        rows = (problem.own.any(1) | problem.pairs.flatten(1).any(1)).nonzero()[:, 0].numpy()
        choice = problem.scores(network, rows).distribution()
        return choice_loss(choice, problem.own[rows], problem.pairs[rows])

    fit(network, loss_of, [list(map(_problem, model_labelled("train")))] * 8, MODAL)
