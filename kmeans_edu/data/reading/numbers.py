"""Numbers as people write them: 1.234,5 and $1,200 and (45) and 12% and 6:04."""

import re
import unicodedata
from collections.abc import Iterable
from math import nan

CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|kr\.?|zł|Kč)"
MEASURE = r"(?:%|[mk]?g|[mck]?m|m?[lL]|lbs?|oz|ft|mi|m?s|min|h|°[CF]?|days?|years?|yrs?)"
WRITTEN = re.compile(
    rf"(?P<open>\()?(?P<sign>[+-])? ?(?P<before>{CURRENCY})? ?(?P<late_sign>[+-])?"
    rf"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?(?:[eE][+-]?\d+)?)"
    rf"(?P<last_sign>-)? ?(?P<after>{CURRENCY}|{MEASURE})?(?(open)\))"
)
# For each decimal mark, the digits that go with it. India groups thousands as 12,34,567.
DIGITS = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}([{other}' ]\d{{3}})+|[1-9]\d?([{other}]\d\d)+[{other}]\d{{3}})"
        rf"([{mark}]\d*)?([eE][+-]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
PLAIN = {mark: re.compile(rf"-?\d+([{mark}]\d+)?") for mark in ".,"}
UNGROUPED = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}
TYPOGRAPHY = str.maketrans("−–’", "--'")
INFINITE = re.compile(r"[+-]?inf(inity)?", re.IGNORECASE)
CLOCK = re.compile(r"(?:(\d{1,4}):(?=[0-5]\d:))?(\d{1,4}):([0-5]\d(?:[.,]\d+)?)")  # h:mm:ss, m:ss
CLOCKED = ":"  # The unit of such a duration, which is counted in seconds.


def quantity(cell: str, decimal: str) -> tuple[float, str]:
    """The number in a cell, or NaN, and the unit written beside it. 12% is 0.12."""
    if PLAIN[decimal].fullmatch(cell) or INFINITE.fullmatch(cell):
        return float(cell.replace(",", ".")), ""
    if clock := CLOCK.fullmatch(cell):
        hours, minutes, seconds = (float(part.replace(",", ".")) for part in clock.groups("0"))
        return 3600 * hours + 60 * minutes + seconds, CLOCKED
    parts = WRITTEN.fullmatch(unicodedata.normalize("NFKC", cell).translate(TYPOGRAPHY))
    if not parts or not DIGITS[decimal].fullmatch(parts["digits"]):
        return nan, ""
    value = float(parts["digits"].translate(UNGROUPED[decimal]))
    if parts["open"] or "-" in parts.group("sign", "late_sign", "last_sign"):
        value = -value
    unit = parts["before"] or parts["after"] or ""
    return (value / 100 if unit == "%" else value), unit


def readings(cell: str) -> dict[str, float]:
    """What a cell is worth under each decimal mark that makes a number of it."""
    values = {mark: quantity(cell, mark)[0] for mark in ".,"}
    return {mark: value for mark, value in values.items() if value == value}


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark shown by the first cell that can be read in only one way."""
    marks = (readings(cell) for cell in cells if "." in cell or "," in cell)
    return next((next(iter(found)) for found in marks if len(found) == 1), None)
