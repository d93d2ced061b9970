"""Generated op lists, and writers that spell them in many styles. Nothing here uses opdiff."""

import ast
import json

import yaml
from hypothesis import strategies as st

NAMES = ["add", "mul", "relu", "aten::cat", "__and__", "conv.out", "no", "1.10", "null", "算子", "a b", "x#y", "é, z"]
names = st.lists(st.sampled_from(NAMES), unique=True, max_size=7)
section_names = st.sampled_from(["ops", "tensor", "mint.nn", "分布"])
name_lists = st.dictionaries(section_names, names, min_size=1)

scalars = st.sampled_from([0, 1, 1.0, 1e-5, True, False, None, "1", "", "x", "on", "a: b", "two\nlines\n", "# no"])
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("ijk"), inner, max_size=3),
    max_leaves=6,
)
attributes = st.dictionaries(st.sampled_from(["rtol", "atol", "shapes"]), values, min_size=1)
tables = st.dictionaries(st.sampled_from(NAMES), attributes, min_size=1, max_size=4)
records = st.dictionaries(st.sampled_from(NAMES), st.none() | attributes, max_size=4).map(
    lambda ops: [name if fields is None else {"op": name, **fields} for name, fields in ops.items()]
)
mixed = st.fixed_dictionaries(
    {"ops": names},
    optional={
        "backend": st.sampled_from(["XLA", 3, True]),
        "custom": records,
        "tolerances": tables,
        "nested": name_lists,
    },
)
documents = st.sampled_from([name_lists, tables, records, mixed])


def related(count):
    """Several documents of one shape."""
    return documents.flatmap(lambda shape: st.tuples(*[shape] * count))


class Writer:
    """One style, with the small choices left to `random`. Comments are numbered, and start with `author`."""

    def __init__(self, random, author="upstream"):
        self.random, self.author, self.count = random, author, 0
        self.step = " " * random.choice([1, 2, 4])
        self.list_step = random.choice(["", self.step])
        self.dash = random.choice(["- ", "- ", "-   "])
        self.quote = random.choice(["", "", "'", '"'])
        self.flow, self.chatty = random.choice([0, 0, 0.4, 1]), random.choice([0, 0.3])
        self.newline = random.choice(["\n", "\n", "\r\n"])

    def chance(self, odds):
        return self.random.random() < odds

    def comment(self):
        self.count += 1
        return f"# {self.author} {self.count} 注"

    def beside(self):
        return "  " + self.comment() if self.chance(self.chatty) else ""

    def above(self, indent):
        return [""] * self.chance(self.chatty / 2) + [indent + self.comment()] * self.chance(self.chatty)

    def finish(self, lines):
        return "\ufeff" * self.chance(0.1) + self.newline.join(lines) + self.newline * self.chance(0.8)

    def scalar(self, value):
        if not isinstance(value, str):
            return yaml.safe_dump(value).partition("\n")[0]
        if "\n" in value or self.quote == '"':
            return json.dumps(value, ensure_ascii=False)
        safe = value.replace(".", "").replace("::", "").isidentifier() and yaml.safe_load(value) == value
        return value if safe and not self.quote else f"'{value}'"

    def members(self, value):
        return (
            [(f"{self.scalar(k)}: ", v) for k, v in value.items()]
            if isinstance(value, dict)
            else [("", v) for v in value]
        )

    def bracketed(self, value, indent, trailing_commas=True):
        if not isinstance(value, list | dict):
            return [self.scalar(value)]
        opening, closing = "[]" if isinstance(value, list) else "{}"
        inner, spread = indent + "  ", self.chance(0.4)
        lines = [opening]
        for number, (key, item) in enumerate(self.members(value), 1):
            first, *rest = self.bracketed(item, inner, trailing_commas)
            if spread:
                lines += [*self.above(inner), inner]
            lines[-1] += key + first
            lines += rest
            more = number < len(value)
            lines[-1] += "," * (more or (trailing_commas and self.chance(0.3))) + (
                self.beside() if spread else " " * more
            )
        return [*lines, inner + closing] if spread else [*lines[:-1], lines[-1] + closing]

    def block(self, value, indent):
        lines = []
        for key, item in self.members(value):
            head = indent + (key or self.dash)
            lines += self.above(indent)
            if item == "two\nlines\n" and self.chance(0.5) and not self.chatty:
                lines += [head + "|", indent + "    two", indent + "    lines", indent + "# end of text"]
            elif not isinstance(item, list | dict) or not item or self.chance(self.flow):
                first, *rest = self.bracketed(item, indent)
                lines += [head + first, *rest]
                lines[-1] += self.beside()
            elif key:
                step = self.list_step if isinstance(item, list) else self.step
                lines += [head.rstrip() + self.beside(), *self.block(item, indent + step)]
            else:
                first, *rest = self.block(item, " " * len(head))
                compact = first.strip() and not first.lstrip().startswith("#")
                lines += [head + first.lstrip(), *rest] if compact else [head.rstrip(), first, *rest]
        return lines

    def yaml(self, data):
        header = [self.comment()] * self.chance(0.3) + ["---"] * self.chance(0.1)
        return self.finish(
            header
            + (
                self.block(data, "")
                if isinstance(data, list | dict) and data and self.chance(0.9)
                else self.bracketed(data, "")
            )
        )

    def json(self, data):
        self.chatty = 0
        self.scalar = lambda value: json.dumps(value, ensure_ascii=self.quote == "'")
        return self.finish(self.bracketed(data, "", trailing_commas=False))

    def py(self, data):
        self.scalar = repr
        first, *rest = self.bracketed(data, "")
        return self.finish([self.comment(), "import os", "", f"OPS = {first}", *rest])


def load(text, suffix):
    text = text.removeprefix("\ufeff")
    if suffix == "py":
        return ast.literal_eval(ast.parse(text).body[-1].value)
    return json.loads(text) if suffix == "json" else yaml.safe_load(text)


def meaning(data):
    """Data up to the order and repetition of the ops. Lists inside attributes are positional."""
    if isinstance(data, list):
        return frozenset(json.dumps(item, sort_keys=True) for item in data)
    if isinstance(data, dict) and not data.keys() & {"rtol", "atol", "shapes"}:
        return {key: meaning(value) for key, value in data.items()}
    return json.dumps(data, sort_keys=True)
