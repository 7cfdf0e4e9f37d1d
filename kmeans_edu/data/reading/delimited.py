"""The cells of a CSV or TSV file, as they were typed."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from kmeans_edu.data.messages import option, quoted
from kmeans_edu.data.reading.numbers import readings

SEPARATORS = ["\t", ";", "|", ","]  # Commas last, since they also occur inside numbers.
EXCEL_HINT = re.compile(r'"?sep=(.)"?\s', re.IGNORECASE)
SURE = 0.05  # Below this confidence, as on a table that is mostly numbers, chardet is often wrong.
# A word in another alphabet, as opposed to a Western sign or accent.
FOREIGN_WORD = re.compile(rb"([\x80-\xff])(?!\1)[\x80-\xff]{2}")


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
    path: Path, encoding: str | None = None, separator: str | None = None, *, ask: bool = False
) -> Delimited:
    """The file, with whichever of its encoding and separator is not given worked out.

    An encoding in doubt is taken to be Western if it may be, unless the user can be asked for it.
    """
    data = path.read_bytes()
    encoding = encoding or _encoding_of(data, path.name, ask)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"{path.name} cannot be read as {encoding!r}: {error}.") from None
    separator = "\t" if separator in ("tab", r"\t") else separator or _separator_of(text)
    if len(separator) != 1 or separator in '"\r\n':
        raise ValueError(f'separator is {separator!r}. Give one character, such as ";", or "tab".')
    return Delimited(path, text, encoding, separator)


def _encoding_of(data: bytes, name: str, ask: bool) -> str:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1)
    if found["encoding"] and (found["confidence"] >= SURE or data.isascii()):
        return found["encoding"]
    if found["encoding"] and not ask and not FOREIGN_WORD.search(data):
        return "cp1252"
    word = next((word for word in data.split() if not word.isascii()), b"")
    raise ValueError(
        f"{name} is not text in an encoding that shows itself. Save it as CSV (UTF-8) or .xlsx, "
        f"or name its encoding. Western Windows is {option('encoding', 'cp1252')}, which reads "
        f"{quoted(word.decode('cp1252', 'replace'))}. If that is wrong, try cp1250 (Central "
        "Europe), cp1251 (Cyrillic), cp932 (Japanese), gbk (Chinese) or cp949 (Korean)."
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
