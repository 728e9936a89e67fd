"""Splits tokens into the syntactic words that the models were trained on."""

import re

_URL_START = r"""(?:[a-z][a-z0-9+.-]{1,15}://|www\.)(?:(?!'')[^\s"“”])*"""
_UNSPLIT = re.compile(
    rf"""(?: {_URL_START}_\([\w%-]+\)(?=\W*$)              # URL that ends like Java_(island)
        | {_URL_START}[\w/#=]
        | [\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+              # e-mail address
        | [@#]\w+
        | </?\w+>
        )""",
    re.IGNORECASE | re.VERBOSE,
)
_ABBREVIATIONS = (
    "mr|mrs|ms|dr|prof|st|mt|jr|sr|inc|ltd|corp|co|bros|vs|etc|gen|gov|sen|rep|rev|lt|col|sgt|capt"
    "|jan|feb|aug|sept|sep|oct|nov|dec|ph\\.d"
)
_PREFIXES = "anti|co|counter|de|e|ex|inter|mid|mis|multi|neo|non|post|pre|pro|re|semi|sub|un"
_LETTER = r"[^\s!-/:-@\[-`{-~\u00a1-\u00a9\u00ab\u00b0\u00bb\u00bf\u2010-\u2027\u20a0-\u20bf]"
_CLITIC = rf"(?:n['’]t|['’](?:s|m|d|re|ve|ll))(?!{_LETTER})"
_STEM = rf"(?:(?!{_CLITIC}){_LETTER})+"
_WORD = re.compile(
    rf"""{_UNSPLIT.pattern}
    | {_CLITIC}
    | (?:can(?=not\b)|gon(?=na\b)|wan(?=na\b)|got(?=ta\b))
    | (?:[a-z]\.){{2,}}(?![a-z]) | (?:{_ABBREVIATIONS})\.(?![a-z]) | (?-i:[A-HJ-Z])\.$
    | \d{{4}}-\d\d-\d\d(?!\d)
    | (?:^[-−+])?\.?\d+(?:[.,:/]\d+)+(?!{_LETTER}) | ^[-−+.]\d+(?!{_LETTER})
    | (?:(?:{_PREFIXES})-(?={_LETTER}))?{_STEM}(?:(?!{_CLITIC})[.'’&_]{_STEM})*
    | (?P<mark>.)(?P=mark)*
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_PLAIN = {"“": '"', "”": '"', "``": '"', "''": '"', "„": '"', "«": '"', "»": '"', "…": "..."}
_PLAIN |= dict.fromkeys("‘’`", "'")
_STYLED = re.compile("|".join(_PLAIN))


def plain_form(text: str) -> str:
    """One spelling for each kind of quotation mark, so that the style changes no result."""
    return _STYLED.sub(lambda match: _PLAIN[match.group()], text)


def split_words(token: str) -> list[str]:
    """Separate clitics, hyphens and punctuation. The parts join up to the token again.

    >>> split_words("won't"), split_words("20-year"), split_words("(U.S.)")
    (['wo', "n't"], ['20', '-', 'year'], ['(', 'U.S.', ')'])
    """
    return [match.group() for match in _WORD.finditer(token)]
