"""Who handed a file in, going by its name."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sender:
    name: str
    id: str = ""
    platform: str = ""
    late: bool = False
    upload: int = 0  # The platform's number for the file. Higher is later.
    file: str = ""  # What they called it.

    @property
    def identity(self) -> tuple[str, str]:
        return self.name, self.id
