"""The cells of a CSV or TSV file, as they were typed."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from kmeans_edu.data.messages import option
from kmeans_edu.data.reading.numbers import readings

SEPARATORS = ["\t", ";", "|", ","]  # Commas last, since they also occur inside numbers.
EXCEL_HINT = re.compile(r'"?sep=(.)"?\s', re.IGNORECASE)
SURE = 0.1  # Below this confidence, chardet may take a £ or a °C for Thai or Korean.


@dataclass(frozen=True)
class Delimited:
    """A text file, and how to split it into cells."""

    path: Path
    text: str
    encoding: str
    separator: str

    def rows(self) -> Iterator[list[str]]:
        done, lines = 0, _lines(self.text)
        if self.separator == " ":
            lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
        # Strict, or a quotation mark that is never closed would swallow the rows after it.
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                yield [] if done == 0 and EXCEL_HINT.match(self.text) else row
                done = reader.line_num
        except csv.Error as error:
            raise ValueError(
                f"Line {done + 1} of {self.path.name} cannot be split into cells ({error}). "
                "Look there for a quotation mark that is not closed at the end of its cell."
            ) from None


def delimited(
    path: Path,
    encoding: str | None = None,
    separator: str | None = None,
    *,
    among: list[str] | None = None,
) -> Delimited:
    """The file. An encoding that is not given is worked out `among` these, as is a separator."""
    data = path.read_bytes()
    encoding = encoding or _encoding_of(data, path.name, among)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"{path.name} cannot be read as {encoding!r}: {error}.") from None
    separator = "\t" if separator in ("tab", r"\t") else separator or _separator_of(text)
    if len(separator) != 1 or separator in '"\r\n':
        raise ValueError(f'separator is {separator!r}. Give one character, such as ";", or "tab".')
    return Delimited(path, text, encoding, separator)


def _encoding_of(data: bytes, name: str, among: list[str] | None) -> str:
    from chardet import EncodingEra, detect

    found = detect(
        data,
        max_bytes=len(data) + 1,
        encoding_era=EncodingEra.MODERN_WEB,
        include_encodings=among,
        prefer_superset=True,
    )
    # A Western table has too few accents ever to be sure of, and is by far the commonest.
    plain = data.isascii() or found["encoding"] == "Windows-1252"
    if found["encoding"] and (plain or found["confidence"] >= SURE):
        return found["encoding"]
    raise ValueError(
        f"{name} is not text in an encoding that shows itself. Save it as CSV (UTF-8) or .xlsx, "
        f"or name its encoding. Western Windows is {option('encoding', 'cp1252')}. Others are "
        "cp1250 (Central Europe), cp1251 (Cyrillic), cp932 (Japanese), gbk (Chinese), cp949 "
        "(Korean) and mac_roman."
    )


def _separator_of(text: str) -> str:
    """The one that splits the most lines into the same number of cells."""
    if hint := EXCEL_HINT.match(text):
        return hint[1]
    lines = [line[:5000] for line in islice(filter(str.strip, _lines(text)), 100)]

    def even_lines(separator: str) -> int:
        unquoted = re.sub(rf'(?m)(^|(?<=[{separator}])) *"([^"]|"")*"', "", "".join(lines))
        counts = Counter(line.count(separator) for line in _lines(unquoted) if separator in line)
        return max(counts.values(), default=0)

    best = max(SEPARATORS, key=even_lines)
    if even_lines(best) >= min(2, len(lines)):
        return best
    last = lines[-1].strip()
    if not readings(last) and len([*filter(readings, last.split())]) > 1:  # But 1 234 is one.
        raise ValueError(f"Numbers have only spaces between them. Give {option('separator', ' ')}.")
    return ","


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))
