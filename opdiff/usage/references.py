"""What the names in a user's Python module refer to, as far as imports, aliases and annotations tell."""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Iterable
from typing import NamedTuple

from opdiff.dialects.spellings import METHOD
from opdiff.model.names import NAMESPACES
from opdiff.python.scopes import (
    NO_PATHS,
    Binder,
    Binding,
    DottedPaths,
    FunctionOrLambda,
    Scope,
    attribute_of,
    parameters_of,
)
from opdiff.python.syntax import last_name
from opdiff.python.values import Value
from opdiff.usage import guards
from opdiff.usage.branches import BranchWalker
from opdiff.usage.calls import Call
from opdiff.usage.dynamic_imports import TAKE_NAMES, imported_by, patched_by
from opdiff.usage.guards import NO_GUARD, Guard
from opdiff.usage.paths import CALLED, FOREIGN, LITERALS, LONGEST_PATH

NAME_IN_STRING = re.compile(r"(\w+(?:(?:\.|::)\w+)*)(?:\(.*\)\s*->.*)?", re.S)  # alone, or with its signature


class Wanted(NamedTuple):
    """What to look for: every name under one of `packages`, and any other name that has one of `words` as a part."""

    packages: frozenset[str]
    words: frozenset[str]


class Reference(NamedTuple):
    """One use of a dotted name, or of `.name` for a method of an unknown value.

    `call` is set if it is called, and `only_binds` if it is only imported or assigned. `is_guess` means that the code
    may mean something else, as after `import *`. `guard` covers the place of the use, and `tested` is the start of the
    path if that was imported or assigned under a guard.

    `module` is the start of the path if an import names that as a module, and `imports` are the package's names
    that the file imports. It `is_starred` if it may come from `import *`, and `has_substitute` if something else may
    then supply it, as a built-in or a second base class can. It `is_base` if a class inherits from it.
    """

    line: int
    path: str
    call: Call | None = None
    only_binds: bool = False
    is_guess: bool = False
    guard: Guard = NO_GUARD
    tested: str = ""
    module: str = ""
    is_starred: bool = False
    has_substitute: bool = False
    is_base: bool = False
    imports: frozenset[str] = frozenset()


class Mentions(NamedTuple):
    """All that a module says of the package.

    `strings` are the names written in strings, and `listed` those of them outside any function. `defined` has the
    attributes that the module itself defines.
    """

    references: list[Reference]
    strings: list[Reference]
    listed: list[str]
    defined: set[str]


def mentions_in(module: ast.Module, wanted: Wanted) -> Mentions:
    """Return what a module says of the package. Docstrings do not count as strings."""
    walker = _ReferenceWalker(module, wanted)
    walker.visit_all(module.body)
    walker.visit_functions()
    imports = frozenset(walker.imports)
    references = walker.found.references
    references[:] = [Reference(*reference[:-1], imports) for reference in references]
    return walker.found


class _ReferenceWalker(BranchWalker):
    def __init__(self, module: ast.Module, wanted: Wanted) -> None:
        super().__init__(module, wanted.packages)
        self.found = Mentions([], [], [], set())
        self.imports: set[str] = set()
        self._wanted = wanted
        self._modules: dict[str, str] = {}  # the module from which each path was imported
        self._subclasses: dict[ast.AST, DottedPaths] = {}  # the base of each class that keeps its base's constructor
        self._base_nodes: set[ast.expr] = set()
        self._in_function = False
        self._evaluates_annotations = True
        self._has_other_bases = False
        self._function_contexts: dict[FunctionOrLambda, tuple[Guard, DottedPaths, bool]] = {}
        self._may_matter_by_paths: dict[DottedPaths, bool] = {}
        self._suspects = {"self", "cls", *wanted.packages, *wanted.words}  # no other variable may matter, in any scope

    def bind(self, name: str, node: Binder, paths: DottedPaths = NO_PATHS, value: Value | Scope | None = None) -> None:
        """Also note the members of classes, and the guard of the binding."""
        if isinstance(self.scope.node, ast.ClassDef):
            self.found.defined.add(name)
        super().bind(name, node, paths)  # without the scope of a class, whose cycle would keep the tree in memory
        if paths and self._may_lead_on(paths):
            self._suspects.add(name)
        if self._guard:
            self._guards_of_bindings[self.scope.names[name]] = self._guard_of(is_import=isinstance(node, ast.alias))

    # References

    def _add_references(self, node: ast.expr, call: ast.Call | None = None, *, only_binds: bool = False) -> None:
        """Record what an expression refers to, and look inside it."""
        root, names = node, []
        while not isinstance(root, ast.Name) and (attribute := attribute_of(root)):
            root = attribute[0]
            names.append(attribute[1])
        if not isinstance(root, ast.Name):
            self.visit(root)
            if root is node and not (call and isinstance(node, ast.Call)):
                return
        elif self._wanted.words.isdisjoint(names) and not self._may_matter(root):
            if call and root is node and self._subclasses:
                self._add_inherited_constructor(root, call)
            return
        possible = self.paths_of(node)
        if not (possible or call):
            return
        paths = [path for path in possible if not path.endswith(CALLED) and self._is_wanted(path)]
        if root is node and not call:
            paths = [path for path in paths if CALLED not in path]  # the value of an attribute, which was checked
        is_guess = len(possible) > 1
        if call:
            paths += [f"{path}.__call__" for path in possible if path.endswith(CALLED) and self._is_in_package(path)]
        has_substitute = False
        if call and isinstance(node, ast.Attribute):
            methods, is_inherited = self._methods(node)
            paths += filter(self._is_wanted, methods)
            is_guess = is_guess or is_inherited
            has_substitute = self._has_other_bases and not possible
        if not paths:
            return
        binding = self.scope.look_up(root.id) if isinstance(root, ast.Name) else None
        is_starred = bool(self._starred) and isinstance(root, ast.Name) and not binding
        if is_starred:
            has_substitute = len(self._starred) > 1 or hasattr(builtins, last_name(root))
        if binding:
            starts = binding.paths
        else:
            starts = self.paths_of(root) if is_starred else NO_PATHS
        line, called = node.end_lineno or node.lineno, Call.of(call) if call else None
        for path in sorted(paths):
            bound = next(filter(path.startswith, starts), "")
            module = bound.rpartition(".")[0] if is_starred else self._modules.get(bound, "")
            tested = self._tested(binding, path) if binding and binding in self._guards_of_bindings else ""
            self.found.references.append(
                Reference(
                    line,
                    path,
                    called,
                    only_binds,
                    is_guess,
                    self._guard,
                    tested,
                    module,
                    is_starred,
                    has_substitute,
                    is_base=node in self._base_nodes,
                )
            )

    def _add_inherited_constructor(self, variable: ast.Name, call: ast.Call) -> None:
        """Record a call of a class of the user's as one of its base, if the class has no constructor of its own."""
        binding = self.scope.look_up(variable.id)
        for path in self._subclasses.get(binding.node, ()) if binding else ():
            self.found.references.append(Reference(call.lineno, path, Call.of(call), guard=self._guard))

    def visit_class(self, node: ast.ClassDef, scope: Scope) -> None:
        self._base_nodes.update(node.bases)
        super().visit_class(node, scope)
        is_plain = len(node.bases) == 1 and not (node.decorator_list or node.keywords)
        if is_plain and scope.names.keys().isdisjoint(("__init__", "__new__")):
            self._subclasses[node] = self._extended(self._names(node.bases[0]), "")

    def _may_matter(self, variable: ast.Name) -> bool:
        """Return whether a variable may lead to something wanted. Most do not, and asking first halves the time."""
        if variable.id not in self._suspects and not self._starred:
            return False
        if variable.id in ("self", "cls"):
            return bool(self._bases)
        return self._may_lead_on(self.paths_of(variable))

    def _may_lead_on(self, paths: DottedPaths) -> bool:
        if paths not in self._may_matter_by_paths:
            self._may_matter_by_paths[paths] = any(self._is_wanted(f"{path}.") for path in paths)
        return self._may_matter_by_paths[paths]

    def _is_wanted(self, path: str) -> bool:
        parts = path.split(".")
        return 1 < len(parts) < LONGEST_PATH and (
            parts[0] in self._wanted.packages or not self._wanted.words.isdisjoint(parts)
        )

    def _methods(self, node: ast.Attribute) -> tuple[Iterable[str], bool]:
        """Return the paths of a method whose receiver has no path, and whether a subclass may define it."""
        match node.value:
            case ast.Call(ast.Name("super")):
                return self._extended(self._bases, f"{CALLED}.{node.attr}"), False
            case ast.Name("self" | "cls"):
                return self._extended(self._bases, f"{CALLED}.{node.attr}"), True
        if node.attr not in self._wanted.words:
            return (), False
        if isinstance(node.value, ast.Name) and not self.scope.look_up(node.value.id):
            is_unknown = node.value.id not in NAMESPACES
        else:
            is_unknown = not self.paths_of(node.value)
        owner = f"{node.value.attr}." if isinstance(node.value, ast.Attribute) else ""
        return [f"{METHOD}{owner}{node.attr}"] * is_unknown, False

    def _tested(self, binding: Binding, path: str) -> str:
        """Return the start of `path` that a guarded binding stands for, if its guard covers that, or else ""."""
        for bound in binding.paths:
            if f"{path}.".startswith(f"{bound}.") and guards.covers(self._guards_of_bindings[binding], bound):
                return bound
        return ""

    def visit_Name(self, node: ast.Name) -> None:
        if isinstance(node.ctx, ast.Load):
            if self._may_matter(node):
                self._add_references(node)
        else:
            self.bind(node.id, node)

    def visit_Attribute(self, node: ast.Attribute) -> None:
        if isinstance(node.ctx, ast.Load):
            self._add_references(node)
        else:
            self.found.defined.add(node.attr)
            self.visit(node.value)

    def visit_Call(self, node: ast.Call) -> None:
        function = last_name(node.func)
        if function == "getattr" and attribute_of(node):
            self._add_references(node)
            return
        self._add_references(node.func, node)
        if node.args and function in TAKE_NAMES:
            self._add_names_in_strings(node)
        for argument in node.args:
            self.visit(argument)
        for keyword in node.keywords:
            self.visit(keyword.value)

    def _add_names_in_strings(self, call: ast.Call) -> None:
        """Record the module that a call such as `import_module("a.b")` imports, or the name that it patches."""
        if module := imported_by(call):
            self._add_import(call.lineno, module, module)
        for path in filter(self._is_in_package, patched_by(call, self._names)):
            self.imports.add(path)
            self.found.references.append(Reference(call.lineno, path, only_binds=True, guard=self._guard))

    def visit_Constant(self, node: ast.Constant) -> None:
        if isinstance(node.value, str) and (match := NAME_IN_STRING.fullmatch(node.value)):
            if self._wanted.words.isdisjoint(match[1].replace("::", ".").split(".")):
                return
            self.found.strings.append(Reference(node.lineno, match[1], guard=self._guard))
            if not self._in_function:
                self.found.listed.append(match[1])

    def visit_JoinedStr(self, node: ast.JoinedStr) -> None:
        self.visit_all(part for part in node.values if isinstance(part, ast.FormattedValue))

    def visit_Expr(self, node: ast.Expr) -> None:
        if not isinstance(node.value, ast.Constant):
            self.visit(node.value)

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            self._add_import(alias.lineno, alias.name, alias.name)
        super().visit_Import(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        for alias in node.names:
            path = f"{self.module_of(node)}.{alias.name}".removesuffix(".*")
            self._add_import(alias.lineno, path, self.module_of(node))
            if path == "__future__.annotations":
                self._evaluates_annotations = False
        super().visit_ImportFrom(node)

    def _add_import(self, line: int, path: str, module: str) -> None:
        if self._is_wanted(path):
            self.imports.add(path)
            self._modules[path] = module
            guard = self._guard_of(is_import=True)
            self.found.references.append(Reference(line, path, only_binds=True, guard=guard, module=module))

    # Assignments and functions

    def visit_Assign(self, node: ast.Assign) -> None:
        *others, last = node.targets
        paths = self.paths_of(node.value) if others else NO_PATHS
        self._assign(last, node.value)
        for target in others:
            if isinstance(target, ast.Name):
                self.bind(target.id, target, paths)
            else:
                self.visit(target)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        self._visit_annotations([node.annotation])
        if node.value:
            self._assign(node.target, node.value)
        is_alias = node.value and self._names(node.value)
        if isinstance(node.target, ast.Name) and not is_alias and (instances := self._instances(node.annotation)):
            self.bind(node.target.id, node.target, instances)

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        """After `x += y`, `x` keeps its paths."""
        self.visit(node.value)
        if not isinstance(node.target, ast.Name):
            self.visit(node.target)

    def visit_NamedExpr(self, node: ast.NamedExpr) -> None:
        self._assign(node.target, node.value)

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Name):
            self._add_references(value, only_binds=True)
            may_be_test = self.scope is self.module or isinstance(value, ast.Compare | ast.BoolOp)
            test = self._guard_in(value) if may_be_test and not isinstance(value, LITERALS) else NO_GUARD
            self.bind(target.id, target, self.paths_of(value))
            if test:
                self._tests_in_variables[self.scope.names[target.id]] = test
        elif isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple) and len(target.elts) == len(value.elts):
            for part, part_value in zip(target.elts, value.elts, strict=True):
                self._assign(part, part_value)
        else:
            self.visit_all([value, target])

    def _visit_annotations(self, annotations: list[ast.expr | None]) -> None:
        if any(annotations):
            with self._guarded(NO_GUARD if self._evaluates_annotations else guards.EVERYTHING):
                self.visit_all(annotations)

    def visit_Lambda(self, node: FunctionOrLambda) -> None:
        owner, bases, has_others = self.scope.node, self._bases, self._has_other_bases
        if isinstance(owner, ast.ClassDef):
            bases = self._extended(self._names(owner.bases[0]), "") if owner.bases else NO_PATHS
            has_others = len(owner.bases) > 1
        self._function_contexts[node] = self._test_guard, bases, has_others
        self._visit_annotations([getattr(node, "returns", None), *(one.annotation for one in parameters_of(node))])
        super().visit_Lambda(node)

    def visit_body(self, function: FunctionOrLambda, scope: Scope) -> None:
        self._test_guard, self._bases, self._has_other_bases = self._function_contexts.pop(function)
        self._guard, self._in_function = self._test_guard, True
        super().visit_body(function, scope)

    def bind_parameters(self, function: FunctionOrLambda) -> None:
        variadic = (function.args.vararg, function.args.kwarg)
        with self.inside(self.scope.outer or self.scope):
            annotated = {parameter: self._instances(parameter.annotation) for parameter in parameters_of(function)}
        for parameter, instances in annotated.items():
            self.bind(parameter.arg, parameter, FOREIGN if parameter in variadic else instances)
