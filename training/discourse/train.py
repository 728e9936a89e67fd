"""Train heads on the finished encoder: `python -m training.discourse.train [NAME...]`."""

import click
import torch

from training.discourse import coreference, events, modal, temporal

RECIPES = {
    "events": events.train,
    "modal": modal.train,
    "temporal": temporal.train,
    "coreference": coreference.train,
}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(RECIPES)))
def main(names: tuple[str, ...]) -> None:
    for name in names or RECIPES:
        torch.manual_seed(0)
        RECIPES[name]()


if __name__ == "__main__":
    main()
