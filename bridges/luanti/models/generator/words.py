"""Takes one line of a description apart, and says what was expected where it is wrong."""

import difflib
import math
import re
from typing import Collection, Iterator

from .model import Mistake, Rgb

FARTHEST = 512


class Words:
    def __init__(self, place: str, line: str) -> None:
        self.place = place
        self.rest = re.sub(r"^\s*#.*|\s#(\s.*)?$", "", line).split()

    def mistake(self, text: str) -> Mistake:
        return Mistake(f"{self.place}: {text}")

    def next(self, what: str) -> str:
        if not self.rest:
            raise self.mistake(f"expected {what}, but the line ends")
        return self.rest.pop(0)

    def matching(self, what: str, pattern: str) -> str:
        word = self.next(what)
        if not re.fullmatch(pattern, word):
            raise self.mistake(f"expected {what}, found {word[:40]!r}")
        return word

    def name(self, what: str) -> str:
        return self.matching(f"{what} in letters, digits and _", r"[A-Za-z0-9_]{1,64}")

    def choice(self, what: str, choices: Collection[str]) -> str:
        word = self.next(what)
        if word in choices:
            return word
        near = difflib.get_close_matches(word[:64], list(choices), 1)
        hint = f"did you mean {near[0]}?" if near else f"there are: {', '.join(choices) or 'none yet'}"
        raise self.mistake(f"expected {what}, found {word[:40]!r}; {hint}")

    def options(self, *names: str) -> Iterator[str]:
        """Each option up to the end of the line. The caller takes its values."""
        while self.rest:
            yield self.choice("an option", names)

    def parse_number(self, word: str, what: str, low: float, high: float) -> float:
        try:
            value = float(word)
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            raise self.mistake(f"expected {what} from {low:g} to {high:g}, found {word[:40]!r}")
        return value

    def number(self, what: str, low: float = -FARTHEST, high: float = FARTHEST) -> float:
        return self.parse_number(self.next(what), what, low, high)

    def span(self, axis: str) -> tuple[float, float]:
        """LOW..HIGH, a single number, or * for everything."""
        word = self.next(f"a range of {axis}, such as -2..2")
        if word == "*":
            return -math.inf, math.inf
        ends = [self.parse_number(end, axis, -FARTHEST, FARTHEST) for end in word.split("..", 1)]
        if ends[0] > ends[-1]:
            raise self.mistake(f"the range {word} of {axis} must begin with its lower end")
        return ends[0], ends[-1]

    def rgb(self) -> Rgb:
        word = self.matching("a colour such as #80a0ff", "#[0-9A-Fa-f]{6}")
        red, green, blue = bytes.fromhex(word[1:])
        return red, green, blue
