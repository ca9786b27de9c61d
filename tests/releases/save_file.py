"""A second reader of saves, written from docs/reference/formats.md."""

import sqlite3
import struct
from contextlib import closing

NAME, TEXT, CHOICE, CHOICES, RECORD = 4, 5, 7, 8, 11
INTEGER, NUMBER = 2, 3


class Part:
    def __init__(self, data):
        self.data = data
        self.at = 0
        self.strings = [None]

    def take(self, size):
        self.at += size
        return self.data[self.at - size:self.at]

    def count(self):
        return int.from_bytes(self.take(4), "little")

    def string(self):
        return self.take(self.count()).decode()

    def table(self):
        self.count()
        return [self.field() for _ in range(self.count())]

    def field(self):
        field = {"name": self.string(), "choices": self.string().split("|"), "type": self.count(),
                 "width": self.count(), "list": self.count()}
        return {**field, "table": self.table()} if field["type"] == RECORD else field

    def name(self):
        index = self.count()
        if index == len(self.strings):
            self.strings.append(self.string())
        return self.strings[index]

    def value(self, field):
        kind, choices = field["type"], field["choices"]
        if kind == RECORD:
            return self.record(field["table"])
        if kind in (NAME, TEXT):
            name = self.name()
            return name.lower() if name and kind == NAME else name
        raw = self.take(field["width"])
        if kind == NUMBER:
            return repr(struct.unpack("<d" if len(raw) == 8 else "<f", raw)[0])
        whole = int.from_bytes(raw, "little", signed=kind == INTEGER)
        if kind == CHOICES:
            return {choice for bit, choice in enumerate(choices) if whole >> bit & 1}
        return choices[whole] if kind == CHOICE else whole

    def record(self, table):
        return {field["name"]: ([self.value(field) for _ in range(self.count())] if field["list"]
                                else self.value(field)) for field in table}

    def rows(self):
        table = self.table()
        rows = {self.take(8).hex(): self.record(table) for _ in range(self.count())}
        assert len(self.data) - self.at == 8, "only the checksum should be left"
        return rows


def components(path):
    """For each component that has rows, each entity's fields by name."""
    with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as save:
        parts = save.execute("SELECT name, data FROM parts WHERE name != ''").fetchall()
    return {name: rows for name, data in parts if (rows := Part(data).rows())}
