"""Uses of which the signatures alone cannot tell whether they work."""

import pytest
from helpers import loose, tree

import opdiff


def test_a_call_through_the_class_is_unchecked_once_a_classmethod_needs_an_instance():
    old = tree("old", {"tiny/__init__.py": "class Thing:\n    @classmethod\n    def part(cls, *args): ...\n"})
    new = tree("new", {"tiny/__init__.py": "class Thing:\n    def part(self, *args): ...\n"})
    report = opdiff.impact(old, new, loose("import tiny\ntiny.Thing.part(*[])\n", "use.py"))
    assert (report.findings, report.references.unchecked) == ((), 1)


def test_a_call_of_a_constructor_that_was_unknown_is_at_most_a_warning():
    old = tree("old", {"tiny/__init__.py": "import enum\nclass Thing(enum.Enum):\n    A = 1\n"})
    new = tree("new", {"tiny/__init__.py": "Thing = 1\n"})
    report = opdiff.impact(old, new, loose("import tiny\ntiny.Thing()\n", "use.py"))
    assert [finding.level for finding in report.findings] == ["warning"]


def outcome(old, new, program):
    """Return the levels of the findings, or "unchecked". Each release is its `__init__`, or a table of its files."""
    for side, files in (("old", old), ("new", new)):
        table = files if isinstance(files, dict) else {"__init__.py": files}
        tree(side, {f"tiny/{path}": text for path, text in table.items()})
    report = opdiff.impact("old", "new", loose(program, "use.py"))
    if report.findings:
        return [finding.level for finding in report.findings]
    return "unchecked" if report.references.unchecked else ""


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ("def Thing(): ...", ["error"]),
        ("Thing = 1", ["error"]),
        ("import other\n@other.make\ndef Thing(): ...", "unchecked"),
        ("def Thing(): ...\nThing.__mro_entries__ = lambda bases: ()", "unchecked"),
        ("class Thing(dict): ...", ""),
    ],
)
def test_a_base_class_that_became_something_else(new, expected):
    assert outcome("class Thing: ...", new, "import tiny\nclass Mine(tiny.Thing): ...\n") == expected


def test_a_subclass_of_an_enum_may_never_have_worked():
    old = "import enum\nclass Thing(enum.Enum):\n    A = 1\n"
    assert outcome(old, "Thing = 1", "import tiny\nclass Mine(tiny.Thing): ...\n") == ["warning"]


def test_arguments_that_are_not_written_out_may_never_have_fitted():
    assert outcome("def f(): ...", "f = 1", "import tiny\ntiny.f(*given)\n") == ["warning"]


def test_arguments_that_are_not_written_out_may_hold_one_that_now_raises():
    new = "def f(a=None):\n    if a is not None:\n        raise TypeError('a was removed')\n"
    assert outcome("def f(a=None): ...", new, "import tiny\ntiny.f(**given)\n") == "unchecked"


def test_an_argument_that_raises_in_both_releases_is_unchecked():
    code = "def f(a=None):\n    if a is not None:\n        raise TypeError('a was removed')\n"
    assert outcome(code, code, "import tiny\ntiny.f(1)\n") == "unchecked"


def test_a_guarded_call_that_only_now_finds_its_function_is_unchecked():
    program = "from tiny import *\ntry:\n    f(**given)\nexcept (AttributeError, NameError): ...\n"
    assert outcome("def f(a): ...\n__all__ = []", "def f(a): ...", program) == "unchecked"


def test_a_call_that_the_old_stub_did_not_take_is_at_most_a_warning():
    old = {"__init__.py": "exec(code)", "__init__.pyi": "def f(a, b): ..."}
    assert outcome(old, "def f(a, b): ...", "import tiny\ntiny.f(1)\n") == ["warning"]


def test_a_method_of_a_stub_that_was_never_passed_an_instance_is_at_most_a_warning():
    stubs = (f"class T:\n    def f(self{rest}): ..." for rest in (", a=0", ""))
    old, new = ({"__init__.py": "exec(code)", "__init__.pyi": stub} for stub in stubs)
    assert outcome(old, new, "import tiny\ntiny.T.f(a=1)\n") == ["warning"]


def test_a_stub_that_starts_to_hide_a_name_from_the_run_is_doubted():
    old = {"__init__.py": "exec(code)", "__init__.pyi": "def f(): ..."}
    new = old | {"__init__.pyi": "import typing\nif typing.TYPE_CHECKING:\n    def f(): ..."}
    assert outcome(old, new, "import tiny\ntiny.f()\n") == "unchecked"


def test_an_optional_name_that_the_package_starts_to_need_is_unchecked():
    old = {"__init__.py": "from .impl import *", "impl.py": "import other\nif other.HAS:\n    def f(): ..."}
    program = "import tiny\ntry:\n    tiny.impl.f()\nexcept AttributeError: ...\n"
    assert outcome(old, old | {"__init__.py": "from .impl import f"}, program) == "unchecked"
    assert outcome(old, old | {"impl.py": old["impl.py"] + "\n__all__ = ['f']"}, program) == "unchecked"


def test_a_method_of_an_instance_that_became_its_class_is_unchecked():
    old, new = "class _T:\n    def f(self): ...\nT = _T()", "class T:\n    def f(self, *args): ...\n"
    assert outcome(old, new, "import tiny\ntiny.T.f(*given)\n") == "unchecked"


def test_a_member_that_only_a_base_may_have_supplied_is_at_most_a_warning():
    old = "import other\nclass T(other.Base): ...\n"
    assert outcome(old, "", "import tiny\ntiny.T.part\n") == ["warning"]


def test_a_name_that_may_have_been_a_class_is_unchecked():
    assert outcome("exec(code)", "def T(): ...", "import tiny\ndef use(value: tiny.T): value.part()\n") == "unchecked"


def test_a_constructor_in_a_stub_may_pass_its_arguments_on():
    stub = "class Base:\n    def __init__(self{}): ...\nclass T(Base):\n    def __init__(self, **more): ...\n"
    old, new = ({"__init__.py": "exec(code)", "__init__.pyi": stub.format(rest)} for rest in ("", ", a"))
    program = "import tiny\nclass Mine(tiny.T):\n    def __init__(self): super().__init__()\n"
    assert outcome(old, new, program) == "unchecked"


def test_a_keyword_that_a_stub_loses_is_a_warning_if_it_raised_before():
    stubs = "def f(a=None):\n    if a is not None:\n        raise TypeError('a was removed')\n", "def f(): ..."
    old, new = ({"__init__.py": "exec(code)", "__init__.pyi": stub} for stub in stubs)
    assert outcome(old, new, "import tiny\ntiny.f(a=1)\n") == ["warning"]
