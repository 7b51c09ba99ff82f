"""What a spreadsheet shows for a cell: its value, written by the cell's number format."""

import re
from datetime import date, time
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

# Quoted text, an escaped letter, a currency, and then what only colours or pads a cell.
_LITERAL = r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].'
_NUMBER = re.compile(
    rf"{_LITERAL}|(?P<digits>General|(?:[#0] +)?\?+/[?\d]+|[#0?.][#0?,.]*(?:E[-+]0+)?)", re.I
)
_MOMENT = re.compile(rf"{_LITERAL}|(?P<digits>AM/PM|y+|m+|d+|h+|s+)", re.I)
_SECTION = re.compile(r'(?:"[^"]*"|\\.|[^;])*')
_CODES = {"yy": "%y", "yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A"}
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def plain(value: object) -> str:
    """A value with no format, to the 15 digits that a spreadsheet keeps."""
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)


def shown(value: object, code: str | None) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    sections = _sections((code or "General")[:200])
    if isinstance(value, (date, time)):
        return _moment(value, sections[0])
    if not isinstance(value, (int, float)) or sections[0] == "@":
        return plain(value)
    # A format may have sections for positive numbers, for negative ones and for zero.
    index = 1 if value < 0 else 2 if value == 0 else 0
    if index >= len(sections) or re.search(r"\[[<>=]", sections[0]):
        return "-" * (value < 0) + _number(abs(value), sections[0])
    return _number(abs(value), sections[index])


def _sections(code: str) -> list[str]:
    first = _SECTION.match(code)
    assert first
    return [first[0], *(_sections(code[first.end() + 1 :]) if first.end() < len(code) else [])]


def _literal(match: re.Match[str]) -> str:
    return match[1] or match[2] or match[3] or ""


def _number(value: float, code: str) -> str:
    if sum(bool(part["digits"]) for part in _NUMBER.finditer(code)) > 1:
        return plain(value)  # Such as a telephone number's groups.
    amount = Decimal(plain(value)) * 100 ** re.sub(_LITERAL, "", code).count("%")
    return _NUMBER.sub(lambda m: _digits(amount, m["digits"]) if m["digits"] else _literal(m), code)


def _digits(amount: Decimal, code: str) -> str:
    if code.lower() == "general":
        return f"{amount:f}" if amount == int(amount) else f"{float(amount):.10g}"
    if "/" in code:
        return _fraction(Fraction(amount), code)
    whole, _, places = code.upper().partition("E")[0].rstrip(",").partition(".")
    if "E" in code.upper():
        return f"{float(amount):.{len(places)}E}"
    amount /= 1000 ** (len(code) - len(code.rstrip(",")))
    rounded = amount.quantize(Decimal(1).scaleb(-len(places)), context=_EXACT)
    before, _, after = format(rounded, ",f" if "," in whole else "f").partition(".")
    after = after.rstrip("0").ljust(places.count("0"), "0")
    return before.lstrip("0").rjust(whole.count("0"), "0") + (after and f".{after}")


def _fraction(amount: Fraction, code: str) -> str:
    whole, under = int(amount) if " " in code else 0, code.partition("/")[2]
    part = amount - whole
    fixed = int(under) if under.isdecimal() else 0
    parts = fixed or part.limit_denominator(10 ** len(under) - 1).denominator
    count = round(part * parts)
    if " " in code and count in (0, parts):
        return str(whole + count // parts)
    return f"{whole or ''} {count}/{parts}".strip()


def _moment(value: date | time, code: str) -> str:
    """A spreadsheet takes 1/2 or 3-4 for a date, so cards have them more often than one thinks."""

    def part(match: re.Match[str]) -> str:
        token = (match["digits"] or "").lower()
        if not token:
            return _literal(match)
        if token in _CODES or token == "am/pm":
            return value.strftime(_CODES.get(token, "%p"))
        beside_clock = ":" in code[max(0, match.start() - 1) : match.end() + 1]
        fields = {"y": "%y", "d": "%d", "s": "%S", "m": "%M" if beside_clock else "%m"}
        hours = "%I" if "am/pm" in code.lower() else "%H"
        return str(int(value.strftime(fields.get(token[0], hours)))).zfill(min(2, len(token)))

    return _MOMENT.sub(part, code)
