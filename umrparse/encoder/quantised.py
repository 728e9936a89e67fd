"""8-bit matrix products for x86 processors.

Each piece is scaled on its own, so its result does not depend on the rest of the batch.
"""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from umrparse.encoder.precision import CPU_TYPE

_ABILITIES = torch.cpu.get_capabilities()
AVAILABLE = bool(torch.backends.mkldnn.is_available() and _ABILITIES.get("avx2"))
# Without VNNI, products are summed in pairs of 16 bits, which full-range weights overflow.
_WEIGHT_RANGE = 127 if _ABILITIES.get("avx512_vnni") or _ABILITIES.get("avx_vnni") else 63
_INPUT_RANGE = 127
_ZERO = 128
_ROUNDED_ZERO = torch.tensor([_ZERO + 0.5])


class QuantisedLinear(nn.Module):
    def __init__(self, linear: nn.Linear, input_sizes: Tensor) -> None:
        """`input_sizes` has the root mean square of each input.

        A few of RoBERTa's channels dwarf the rest, so half of each size is moved into the weights
        (Xiao et al. 2023, SmoothQuant).
        """
        super().__init__()
        self._damping = input_sizes.rsqrt().to(CPU_TYPE)
        weight = linear.weight / self._damping.float()
        self._steps = torch.maximum(weight.amax(1), -weight.amin(1)) / _WEIGHT_RANGE
        rounded = weight.div_(self._steps[:, None]).round_().to(torch.int8)
        self._weight = torch.ops.onednn.qlinear_prepack(rounded, None)
        self._offsets = torch.zeros(len(weight), dtype=torch.long)
        self._bias = linear.bias.to(CPU_TYPE)

    def forward(self, states: Tensor) -> Tensor:
        damped = states * self._damping
        steps = damped.abs().amax(1, keepdim=True).float() / _INPUT_RANGE
        rounded = torch.addcmul(_ROUNDED_ZERO, damped, 1 / steps).to(torch.uint8)
        weights = self._weight, self._steps, self._offsets
        products = torch.ops.onednn.qlinear_pointwise(
            rounded, 1.0, _ZERO, *weights, None, 1.0, 0, states.dtype, "none", [], ""
        )
        return torch.addcmul(self._bias, products, steps.to(states.dtype))


def quantise(network: nn.Module, input_sizes: Mapping[str, Tensor]) -> None:
    """Replace the linear layers that `input_sizes` names."""
    for name, sizes in input_sizes.items():
        linear = network.get_submodule(name)
        assert isinstance(linear, nn.Linear)
        network.set_submodule(name, QuantisedLinear(linear, sizes))
