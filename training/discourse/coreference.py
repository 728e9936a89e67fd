"""Train the coreference parser on our labels, GUM, LitBank and ECB+."""

import networkx
import numpy as np
from torch import Tensor

from training.discourse.choices import Problem, blank_problem, choice_loss
from training.discourse.corpora import Annotated, chain_corpus, model_labelled
from training.discourse.fitting import fit
from training.readers.coreference import ecb_chains, gum_chains, litbank_chains
from umrparse.discourse.coreference import (
    COREFERENCE,
    SAME,
    SHAPE,
    SUBSET,
    coreference_candidates,
    coreference_units,
)
from umrparse.discourse.network import LinkNetwork
from umrparse.links import Link, Position


def chains_of(links: list[Link]) -> list[set[Position | str]]:
    same = [(link.first, link.second) for link in links if link.label.startswith("same-")]
    return list(networkx.connected_components(networkx.Graph(same)))


def _problem(document: Annotated) -> Problem:
    problem = blank_problem(document, coreference_units, coreference_candidates, SHAPE)
    chain_of: dict[Position | str, list[int]] = {}
    for chain in chains_of(document.links):
        units = [problem.index[place] for place in chain if place in problem.index]
        chain_of |= dict.fromkeys(chain, units)
        for unit in units:
            problem.mark_pair(unit, units, SAME)
    for link in document.links:
        if link.label == "subset-of" and {link.first, link.second} <= problem.index.keys():
            unit = problem.index[link.second]
            if not problem.pairs[unit].any():
                problem.mark_pair(
                    unit, chain_of.get(link.first, [problem.index[link.first]]), SUBSET
                )
    problem.own[:, 0] = ~problem.pairs.flatten(1).any(1)
    return problem


def train() -> None:
    network = LinkNetwork(SHAPE)

    def loss_of(problem: Problem) -> Tensor:
        choice = problem.scores(network, np.arange(len(problem.units))).distribution()
        return choice_loss(choice, problem.own, problem.pairs)

    corpora = (
        model_labelled("train"),
        chain_corpus("gum", gum_chains("train")),
        chain_corpus("litbank", litbank_chains()),
        chain_corpus("ecb", ecb_chains("train")),
    )
    ours, gum, litbank, ecb = ([_problem(document) for document in corpus] for corpus in corpora)
    epochs = [ours + gum * 2 + litbank + ecb] * 4 + [ours + gum + ecb] * 2
    fit(network, loss_of, epochs, COREFERENCE)
