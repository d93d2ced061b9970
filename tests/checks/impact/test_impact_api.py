"""`impact` on references that lead into a package's Python modules."""

import pytest
from helpers import loose, refusal, run, tree, wheel, write

import opdiff

KEPT = """\
from .grids import Grid, make
from .smooth import smooth
from ._native import fast
from . import stubbed
__version__ = "1"
def dead(x):
    raise RuntimeError("dead was removed long ago; use alive")
def alive(x): ...
"""
GRID = """\
class Grid:
    def __init__(self, size{}): ...
    def turned(self) -> "Grid": ...
    def __getitem__(self, index) -> "Grid": ...
    {}
def make(size) -> Grid: ...
"""
OLD = {
    "demo/__init__.py": KEPT
    + """\
from typing import List
def gone(x): ...
def retired(x): ...
def aging(x): ...
def scale(image, by=1): ...
def pad(x, **options): ...
def crop(x, box=None): ...
def blur(x, size=1): ...
def warp(x, mode=1): ...
""",
    "demo/grids.py": GRID.format(", verbose=False", "def flip(self): ..."),
    "demo/smooth.py": "def smooth(x): ...\ndef helper(): ...\n",
    "demo/six.py": "inf = 1e999\n",
    "demo/stubbed.pyi": "def zeros(size, *, names=None): ...\n",
    "demo/_native.so": "",
}
NEW = {
    "demo/__init__.py": KEPT
    + """\
def retired(x):
    raise RuntimeError("retired was removed. Use demo.alive instead.")
@deprecated("Use demo.alive.")
def aging(x): ...
def scale(images, by=1): ...
def pad(x, width=0): ...
def crop(x, box): ...
@renamed_keyword("size", "radius")
def blur(x, radius=1): ...
@adapt
def warp(x): ...
""",
    "demo/grids.py": GRID.format("", "pass"),
    "demo/smooth.py": "def smooth(x): ...\n",
    "demo/stubbed.pyi": "def zeros(size): ...\n",
    "demo/_native.so": "",
}


@pytest.fixture
def releases():
    return wheel("1.0", OLD), wheel("2.0", NEW)


def levels(releases, code):
    """The level of each finding on the last line of the code."""
    text = f"import demo\n{code}\n"
    result = opdiff.impact(*releases, loose(text, "use.py"))
    assert not result.errors
    return [finding.level for finding in result.findings if finding.line == text.count("\n")]


@pytest.mark.parametrize(
    "code",
    [
        "import demo.six",
        "from demo.six import inf",
        "from demo.six import *",
        "from demo import List",
        "from demo.smooth import helper",
        "demo.gone",
        "a = b = lambda x: demo.gone",
        "a = b = demo.Grid(1)\na.flip()",
        "demo.retired(x)",
        "def f(x: demo.gone): ...",
        "demo.scale(image=x)",
        "demo.pad(x, left=1)",
        "demo.crop(x)",
        "demo.Grid(1, True)",
        "demo.Grid.__init__(self, 1, True)",
        "demo.stubbed.zeros(2, names='N')",
        "demo.make(2).flip()",
        "def f(grid: demo.Grid): grid.flip()",
        "def f(grid: 'demo.Grid'): grid.flip()",
        "def f(grid: Optional[demo.Grid]): grid.flip()",
        "if a: grid = demo.Grid(1)\nelse: grid = demo.make(1)\ngrid.flip()",
        "grid = demo.Grid(1)\ndef f():\n    def g(): grid.flip()",
        "grid: demo.Grid = load()\ngrid.flip()",
        "grid = demo.Grid(2)\ngrid += 1\nother = -grid[0].turned() * 2\nother.flip()",
        "class Mine(demo.Grid):\n    def __init__(self): super().__init__(1, verbose=True)",
        "class Mine(demo.Grid):\n    def f(self): self.flip()",
    ],
)
def test_what_worked_and_no_longer_does_is_an_error(releases, code):
    assert levels(releases, code) == ["error"]


@pytest.mark.parametrize(
    "code",
    [
        "demo.never",
        "import demo.never",
        "from demo.six import never",
        "demo.dead(x)",
        "demo.alive()",
        "demo.warp(x, mode=2)",
        "demo.stubbed.zeros(2, 3, names='N')",
    ],
)
def test_what_was_dead_before_or_may_still_work_is_a_warning(releases, code):
    assert levels(releases, code) == ["warning"]


@pytest.mark.parametrize(
    "code",
    [
        "demo.scale(x, by=2), demo.crop(x, **more), demo.crop(*both), apply(demo.crop, x)",
        "demo.blur(x, size=2)",
        "demo.stubbed.zeros(2, 3, unlisted=1), demo.stubbed.unlisted, demo.fast(1), demo.aging(x)",
        "demo.Grid.turned(grid), demo.Grid(1).set_by_a_subclass",
        "from demo.smooth import smooth",
        pytest.param("demo" + ".grids" * 700, id="a very long name"),
        "from demo import *\nprint(alive(1))",
        "def f(demo): demo.gone()",
        "def f(grid): grid.flip()",
        "grid = demo.Grid(1)\ngrid = load()\ngrid.flip()",
        "if a: grid = demo.Grid(1)\nelse: grid = load(); grid.flip()",
        "def f(grid: demo.Grid):\n    if a: grid = wrap(grid)\n    grid.flip()",
        "def f(*grids: demo.Grid): grids.flip()",
        "class Mine(demo.Grid):\n    def flip(self): ...\n    def f(self): self.flip()",
    ],
)
def test_what_still_works(releases, code):
    assert levels(releases, code) == []


@pytest.mark.parametrize(
    "code",
    [
        "if hasattr(demo, 'gone'): demo.gone(x)",
        "if hasattr(demo, 'alive'): pass\nelse: demo.gone(x)",
        "if parse(demo.__version__) < NEW: demo.gone(x)",
        "if version('demo') < '2': demo.scale(image=x)",
        "from .compat import DEMO_GREATER_EQUAL_2\ny = 1 if DEMO_GREATER_EQUAL_2 else demo.gone(x)",
        "IS_OLD = demo.__version__ < '2'\ndef f():\n    if IS_OLD: demo.gone(x)",
        "def f():\n    if not hasattr(demo, 'gone'): return\n    demo.gone(x)",
        "if demo.__version__ < '2':\n    def f(): demo.gone(x)",
        "hasattr(demo, 'gone') and demo.gone(x)",
        "grid = demo.Grid(1)\nif hasattr(grid, 'flip'): grid.flip()",
        "try: demo.alive(x)\nexcept AttributeError: demo.gone(x)",
        "try: from demo.six import inf\nexcept ImportError: from math import inf\nprint(inf)",
        "with suppress(ImportError): import demo.six",
        "if TYPE_CHECKING: from demo import gone",
        "from __future__ import annotations\ndef f(x: demo.gone): ...",
    ],
)
def test_a_guarded_use_is_a_note(releases, code):
    assert levels(releases, code) == ["note"]


@pytest.mark.parametrize(
    "code",
    [
        "if hasattr(self, 'cache'): demo.gone(x)",
        "if sys.version_info > (3,) or self.version == 2: demo.gone(x)",
        "if demo.__version__ < '1': raise OSError\ndemo.gone(x)",
        "if hasattr(demo, 'gone'): pass\ndemo.gone(x)",
        "try: import demo as d\nexcept ImportError: d = None\nd.gone(x)",
        "try: from demo import scale\nexcept ImportError: pass\nscale(image=x)",
        "def f():\n    if hasattr(demo, 'gone'): return\ndef g(): demo.gone(x)",
    ],
)
def test_what_is_no_guard(releases, code):
    assert levels(releases, code) == ["error"]


@pytest.mark.parametrize(
    "handler", ["except RuntimeError: pass", "except Exception: pass", "except AttributeError: raise"]
)
def test_a_handler_that_is_no_fallback(releases, handler):
    assert not opdiff.impact(*releases, loose(f"import demo\ntry: demo.gone(x)\n{handler}\n", "use.py")).passed


def test_the_report_has_the_name_the_advice_and_the_count(releases):
    own = write("use.py", "import demo\ndemo.retired(x)\ndemo.grids.Grid(1, verbose=True)\ndemo.fast(x)\n")
    assert run("impact", *releases, own, code=1).out == (
        "demo.retired\n"
        "  use.py:2: error: 'demo.retired' was removed; "
        'upstream says: "retired was removed. Use demo.alive instead." [op-removed]\n\n'
        "demo.grids.Grid\n"
        "  use.py:3: error: the signature of 'demo.grids.Grid' broke: lost verbose [signature-broken]\n\n"
        "demo 1.0 → 2.0 affects 2 ops in the 1 file read: failed with 2 errors. "
        "Of 3 references to the package, 1 could not be checked.\n"
    )


def test_deprecations_are_told_once_and_on_request(releases):
    mine = tree("src", {"a.py": "import demo\ndemo.aging(1)\ndemo.aging(2)\n", "b.py": "from demo import aging\n"})
    assert opdiff.impact(*releases, mine).findings == ()
    [finding] = opdiff.impact(*releases, mine, deprecated=True).findings
    assert (finding.rule, finding.level, finding.line, finding.advice) == (
        "op-deprecated",
        "note",
        2,
        "Use demo.alive.",
    )
    assert finding.message.endswith("(the first of 3 uses)")


def test_a_waiver_matches_a_python_name(releases):
    write("opdiff.toml", '[[waive]]\nop = "demo.six"\nreason = "Unused."')
    assert "(waived: Unused.)" in run("impact", *releases, write("use.py", "from demo.six import inf")).out


def test_a_package_of_ones_own_is_not_upstreams_namesake():
    releases = tree("old", {**OLD, "tests/util.py": ""}), tree("new", {**NEW, "tests/other.py": ""})
    mine = tree("mine", {"tests/util.py": "", "tests/test_a.py": "import tests.util, demo\ndemo.alive(1)"})
    assert opdiff.impact(*releases, mine).findings == ()


def test_a_module_that_cannot_be_read_is_named_and_its_references_counted(releases):
    new = wheel("3.0", {**NEW, "demo/smooth.py": "def (:"})
    result = run("impact", releases[0], new, write("use.py", "import demo\ndemo.smooth.helper(), demo.alive(x)"))
    assert "demo/smooth.py" in result.err and "1 could not be checked" in result.out


def test_a_module_that_makes_names_may_have_constants_that_nothing_defines():
    making = "\nglobals().update(vars(stubbed))\n"
    releases = [wheel(version, {**NEW, "demo/__init__.py": KEPT + making}) for version in "12"]
    assert levels(releases, "demo.int4") == []
    assert levels(releases, "demo.rfft(x)") == ["warning"]


def test_a_compiled_class_may_have_a_variant_in_another_module():
    compiled = {"demo/__init__.py": KEPT + "from ._native import Cell\n", "demo/_native.pyi": "class Cell: ...\n"}
    releases = [wheel(version, NEW | compiled) for version in "12"]
    assert levels(releases, "demo.grids.Cell(1)") == []
    assert levels(releases, "from demo.smooth import Grid") == ["warning"]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("sys.modules[__name__ + '.six'] = compat", []),
        ("def __getattr__(name): return serve(name, ['six'])", ["error"]),
    ],
)
def test_only_sys_modules_can_serve_a_module_whose_file_is_gone(releases, code, expected):
    new = wheel("3.0", {**NEW, "demo/__init__.py": KEPT + code})
    assert levels((releases[0], new), "from demo.six import inf") == expected


def test_releases_without_ops_pass_nothing_that_was_not_checked(releases):
    assert "nothing was checked" in refusal("impact", *releases, write("ops.yaml", "[gone]"))


def test_a_function_in_python_outlives_its_op():
    ops = "- func: keep(Tensor self) -> Tensor\n"
    old = {"ops.yaml": ops + "- func: qr(Tensor self) -> Tensor\n", "torch/__init__.py": ""}
    new = {"ops.yaml": ops, "torch/__init__.py": "def qr(x): ..."}
    assert levels((tree("old", old), tree("new", new)), "import torch\ntorch.qr(x)") == ["note"]
