"""The numeric constants that a word can stand for."""

import re
from collections.abc import Sequence
from decimal import Decimal

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_MONTHS = "january february march april may june july august september october november december"
_CARDINALS = {word: value for value, word in enumerate(_UNITS.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "k": 10**3, "million": 10**6}
_SCALES |= {"m": 10**6, "billion": 10**9, "bn": 10**9, "trillion": 10**12}
_NAMED = (
    {word: value for value, word in enumerate(_ORDINALS.split(), 1)}
    | {word[:size]: n for n, word in enumerate(_MONTHS.split(), 1) for size in (3, 4, None)}
    | {"once": 1, "twice": 2, "thrice": 3, "double": 2, "triple": 3, "both": 2}
)
_DIGITS = re.compile(
    r"([-+]?(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,20})?(?:\.\d{1,20})?)([a-z]{0,4})", re.A
)
_ISO_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)", re.A)
_LONGEST_NUMERAL = 8


def _written(value: Decimal | int) -> str:
    return f"{Decimal(value).normalize():f}"


def _digits(word: str) -> tuple[Decimal, str] | None:
    match = _DIGITS.fullmatch(word.replace("−", "-"))
    if match is None or not match[1].strip("+-"):
        return None
    return Decimal(match[1].replace(",", "")), match[2]


def _numeral(words: Sequence[str]) -> Decimal | None:
    """The value of the numeral that opens `words`, such as "two hundred and five"."""
    total, group = Decimal(0), None
    for position, word in enumerate(words):
        digits = _digits(word) if position == 0 else None
        if digits:
            group = digits[0] * _SCALES.get(digits[1], 1)
        elif word in _CARDINALS and not (group and group % (10 if _CARDINALS[word] < 10 else 100)):
            group = (group or Decimal(0)) + _CARDINALS[word]
        elif len(word) > 1 and (scale := _SCALES.get(word.removesuffix("s"))):
            group = (group or Decimal(1)) * scale
            if scale >= 1000:
                total, group = total + group, Decimal(0)
        elif group is None or not (word == "-" or (word == "and" and group % 100 == 0)):
            break
    return None if group is None else total + group


def number_values(words: Sequence[str], index: int) -> list[str]:
    """The whole numeral that starts at lower-cased `words[index]`, then other readings."""
    word = words[index]
    if date := _ISO_DATE.fullmatch(word):
        return [str(int(part)) for part in date.groups()]
    digits = _digits(word)
    values = (
        _numeral(words[index : index + _LONGEST_NUMERAL]),
        digits[0] if digits else _CARDINALS.get(word),
        _NAMED.get(word.removesuffix(".")),
    )
    return list(dict.fromkeys(_written(value) for value in values if value is not None))
