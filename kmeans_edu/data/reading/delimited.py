"""The cells of a CSV or TSV file, as they were typed."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import charset_normalizer
import clevercsv

from kmeans_edu.data.messages import option

# Unicode, and what Windows saves in the West, Russia, Japan, China and Korea. Left to choose among
# all it knows, the detector takes most Western files with few accents for Baltic or Polish.
ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1251", "cp932", "gb18030", "cp949"]
SEPARATORS = [",", ";", "\t", "|"]
EXCEL_HINT = re.compile(r'"?sep=(.)"?\s', re.IGNORECASE)


@dataclass(frozen=True)
class Delimited:
    """A text file, and how to split it into cells."""

    path: Path
    encoding: str
    separator: str

    def rows(self) -> Iterator[list[str]]:
        done = 0
        lines = _lines(self.path, self.encoding)
        # Strict, or a quotation mark that is never closed would swallow the rows after it.
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                yield [] if done == 0 and EXCEL_HINT.match(f"{self.separator.join(row)}\n") else row
                done = reader.line_num
        except csv.Error as error:
            raise ValueError(
                f"Line {done + 1} of {self.path.name} cannot be split into cells ({error}). "
                "Look there for a quotation mark that is not closed at the end of its cell."
            ) from None


def delimited(path: Path, encoding: str | None = None, separator: str | None = None) -> Delimited:
    """The file, with whichever of its encoding and separator is not given worked out."""
    if encoding is None:
        matches = charset_normalizer.from_path(path, cp_isolation=ENCODINGS, threshold=1)
        # Bytes are never valid UTF-8 by chance, however odd the text that they spell.
        match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
        if match is None:
            raise ValueError(
                f"{path.name} is not text in a usual encoding. Save it as CSV (UTF-8) or .xlsx, "
                f"or name its encoding, as in {option('encoding', 'cp1250')}."
            )
        encoding = match.encoding
    if separator is None:
        sample = "".join(line[:5000] for line in islice(_lines(path, encoding), 100))
        if hint := EXCEL_HINT.match(sample):
            return Delimited(path, encoding, hint[1])
        dialect = clevercsv.Detector().detect(sample, delimiters=SEPARATORS)
        separator = (dialect and dialect.delimiter) or ","
    separator = "\t" if separator in ("tab", r"\t") else separator
    if len(separator) != 1 or separator in '"\r\n':
        raise ValueError(f'separator is {separator!r}. Give one character, such as ";", or "tab".')
    return Delimited(path, encoding, separator)


def _lines(path: Path, encoding: str) -> Iterator[str]:
    try:
        with path.open(encoding=encoding, newline="") as file:
            yield from (line.lstrip("\ufeff").replace("\0", "") for line in file)
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"{path.name} cannot be read as {encoding!r}: {error}.") from None
