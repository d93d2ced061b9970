"""The ancestors, constructors and members of a release's classes."""

from __future__ import annotations

import ast
import builtins
import collections.abc
import enum
import re
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from msgspec import structs

from opdiff.model import Signature
from opdiff.python.outline import Block
from opdiff.python.resolver.constructors import as_named_tuple, field_arguments, field_maker, is_named_tuple
from opdiff.python.resolver.definition import Definition, DefinitionKind, UnknownReason, missing, unknown
from opdiff.python.resolver.module import Module, has_string
from opdiff.python.resolver.signatures import decorator_texts, refused_arguments, signatures_of
from opdiff.python.scopes import Binding
from opdiff.python.syntax import FunctionNode, dotted, last_name

if TYPE_CHECKING:
    from opdiff.python.resolver import Resolver

_EMPTY_BASES = ("object", "Generic", "Protocol", "ABC", "NamedTuple")
_STANDARD_MODULES = {"": builtins, "enum": enum, "collections": collections, "collections.abc": collections.abc}
_NAMED_TUPLE = collections.namedtuple("_NAMED_TUPLE", "")
_PLAIN_METACLASSES = ("type", "ABCMeta")
_ASSIGNED_ATTRIBUTE = re.compile(r"\.(\w++)(?=(?: *[:,][^\n=()]*)? *=[^=])")
_MAKES_CONSTRUCTOR = re.compile(
    r"""dataclass[(_]|attrs?\.(?:s|define|frozen)\b|\.__(?:init|new)__ *=[^=]|["']__(?:init|new)__["']"""
)
_MOST_ANCESTORS = 60
_PLAIN_INIT = Definition(
    DefinitionKind.FUNCTION, "object.__init__", signatures=(Signature("__init__"),), takes_self=True
)


class ClassBody(NamedTuple):
    """A parsed class statement, and the text that it was parsed from."""

    module: Module
    node: ast.ClassDef
    block: Block

    def binding_of(self, name: str) -> Binding | None:
        """Return the statement of the body that binds a name."""
        return self.module.members_of(self.node).names.get(name)


class Classes:
    """The classes that a resolver has met."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._bodies: dict[tuple[str, str], ClassBody] = {}
        self._mros: dict[tuple[str, str], list[Definition]] = {}
        self._in_progress: set[tuple[str, str]] = set()

    def add(self, found: Definition, body: ClassBody) -> Definition:
        """Note a class, and return its definition with the signatures of its constructor."""
        self._bodies[found.path, found.name] = body
        found = structs.replace(found, kind=DefinitionKind.CLASS)
        return self._with_constructor(found)

    def body_of(self, definition: Definition) -> ClassBody:
        """Return the statement of a class that was added."""
        return self._bodies[definition.path, definition.name]

    def _mro(self, definition: Definition) -> list[Definition]:
        """Return a class and its ancestors, in the order in which Python searches them. Some may be unknown."""
        key = definition.path, definition.name
        if definition.kind is not DefinitionKind.CLASS or key in self._in_progress:
            return [unknown(definition.name, definition.reason or UnknownReason.COMPUTED)]
        if key in self._mros:
            return self._mros[key]
        self._in_progress.add(key)
        mro = [definition]
        for base in self._bodies[key].node.bases:
            base = base.value if isinstance(base, ast.Subscript) else base
            if isinstance(base, ast.Call) or last_name(base) not in _EMPTY_BASES:
                ancestors = self._mro(self._base(definition, base))
                mro = [*(known for known in mro if known not in ancestors), *ancestors]
        self._in_progress.remove(key)
        if len(mro) > _MOST_ANCESTORS:
            mro[_MOST_ANCESTORS:] = [unknown(definition.name, UnknownReason.COMPUTED)]
        self._mros[key] = mro
        return mro

    def _base(self, definition: Definition, base: ast.expr) -> Definition:
        body = self.body_of(definition)
        if node := as_named_tuple(body.node.name, base):
            return self.add(structs.replace(definition, name=f"{definition.name}.<base>"), body._replace(node=node))
        found = self._resolver.resolve_near(definition, dotted(base))
        if found.reason is UnknownReason.OTHER_PACKAGE:
            return unknown(body.module.qualified_name(base), found.reason)
        return found

    def _metaclass(self, mro: list[Definition]) -> Definition | None:
        for ancestor in mro:
            for keyword in self.body_of(ancestor).node.keywords if ancestor.exists else ():
                if keyword.arg == "metaclass" and last_name(keyword.value) not in _PLAIN_METACLASSES:
                    return self._resolver.resolve_near(ancestor, dotted(keyword.value))
        return None

    # Constructors

    def _with_constructor(self, found: Definition) -> Definition:
        """A call goes through the metaclass, then `__new__`, then `__init__`. Each may take any arguments."""
        mro, name = self._mro(found), self.body_of(found).node.name
        metaclass = self._metaclass(mro)
        if metaclass and metaclass.kind is DefinitionKind.CLASS:
            call = self._resolver.member(metaclass, "__call__")
            if call.signatures:
                return structs.replace(
                    found, signatures=tuple(structs.replace(one, name=name) for one in call.signatures)
                )
        if self._is_made_by_metaclass(mro):
            return found
        init, new = self._initializer(mro, name), self._allocator(mro, name)
        if init is None:
            return structs.replace(found, signatures=(Signature(name),) if new is None else new)
        if new and init.signatures and _parameters(new) != _parameters(init.signatures):
            return found
        signatures = init.signatures or new or ()
        found = structs.replace(found, decorators=found.decorators + init.decorators)
        return structs.replace(found, signatures=signatures, refused=init.refused, may_pass_on=init.may_pass_on)

    def _is_made_by_metaclass(self, mro: list[Definition]) -> bool:
        """Return whether a metaclass takes the call and does not hand it on, so that `__init__` may never run."""
        metaclass = self._metaclass(mro)
        if metaclass is None or not self._resolver.member(metaclass, "__call__").exists:
            return False
        return ".__call__(" not in self._resolver.text_of(metaclass)

    def _initializer(self, mro: list[Definition], name: str) -> Definition | None:
        """Return the `__init__` that runs, or None if it is that of `object`."""
        hidden = unknown(f"{mro[0].name}.__init__", UnknownReason.COMPUTED)
        for place, ancestor in enumerate(mro):
            if not ancestor.exists:
                return hidden
            module, node, _ = body = self.body_of(ancestor)
            own, maker = body.binding_of("__init__"), field_maker(node, module)
            found = Definition(DefinitionKind.FUNCTION, f"{ancestor.name}.__init__", ancestor.path, ancestor.line)
            if maker and maker.makes_init(has_own=own is not None):
                signatures = self._of_fields(self._mro(ancestor), name)
                return structs.replace(found, signatures=signatures, takes_self=True) if signatures else hidden
            if own and isinstance(own.node, FunctionNode):
                return structs.replace(
                    found,
                    signatures=signatures_of(module.definitions_of(own.node), module, name, is_bound=True),
                    refused=refused_arguments(own.node),
                    may_pass_on=self._required_by(mro[place + 1 :])
                    if own.node.args.kwarg or own.node.args.vararg
                    else frozenset(),
                    decorators=decorator_texts(own.node),
                    takes_self=True,
                )
            if own or self._may_be_given_a_constructor(mro[place:]):
                return hidden
        return None

    def _required_by(self, ancestors: list[Definition]) -> frozenset[str]:
        """Return the arguments that the first `__init__` among some classes requires, or may pass on."""
        init = self._initializer(ancestors, "") if ancestors else None
        return init.may_pass_on | _required(init.signatures) if init else frozenset()

    def _allocator(self, mro: list[Definition], name: str) -> tuple[Signature, ...] | None:
        """Return the signatures of the `__new__` that runs, or None if no known class has one."""
        for ancestor in mro:
            if not ancestor.exists:
                break
            body = self.body_of(ancestor)
            if own := body.binding_of("__new__"):
                if not isinstance(own.node, FunctionNode):
                    return ()
                return signatures_of(body.module.definitions_of(own.node), body.module, name, is_bound=True)
            if is_named_tuple(body.node):
                return self._of_fields([ancestor], name)
        return None

    def _of_fields(self, mro: list[Definition], name: str) -> tuple[Signature, ...]:
        """An unknown ancestor may have fields too."""
        if not all(ancestor.exists or _standard_class(ancestor) for ancestor in mro):
            return ()
        bodies = [self.body_of(ancestor) for ancestor in mro if ancestor.exists]
        arguments = field_arguments([(body.node, body.module) for body in bodies])
        return () if arguments is None else (Signature(name, arguments),)

    def _may_be_given_a_constructor(self, mro: list[Definition]) -> bool:
        """Return whether a decorator, a metaclass or an ancestor may give the first class an `__init__`."""
        module, node, _ = self.body_of(mro[0])
        makers = [self._metaclass(mro)]
        for decorator in node.decorator_list if not field_maker(node, module) else ():
            name = dotted(decorator.func if isinstance(decorator, ast.Call) else decorator)
            makers.append(self._resolver.resolve_near(mro[0], name))
        makers += [one for one in mro[1:] if one.exists and self.body_of(one).binding_of("__init_subclass__")]
        has_fields = any(isinstance(statement, ast.AnnAssign) for statement in node.body)
        for maker in filter(None, makers):
            if maker.kind in (DefinitionKind.FUNCTION, DefinitionKind.CLASS):
                if _MAKES_CONSTRUCTOR.search(self._resolver.text_of(maker)):
                    return True
            elif (has_fields and not module.path.endswith(".pyi")) or maker is makers[0]:
                return True
        return False

    # Members

    def member(self, owner: Definition, name: str) -> Definition:
        """Return an attribute from the first of a class and its ancestors that binds it."""
        full_name = f"{owner.name}.{name}"
        mro = self._mro(owner)
        if name == "__init__" and (init := self._init_member(owner, mro)):
            return init
        reasons: list[UnknownReason | None] = []
        may_be_overridden = False
        for ancestor in mro:
            if standard := _standard_class(ancestor):
                if name.startswith("_") or _has_attribute(standard, name):
                    return unknown(full_name, UnknownReason.OTHER_PACKAGE)
            elif not ancestor.exists:
                may_be_overridden = True
                is_outside = ancestor.reason in (UnknownReason.OTHER_PACKAGE, UnknownReason.COMPILED)
                reasons.append(UnknownReason.OUTSIDE_BASE if is_outside else ancestor.reason or UnknownReason.COMPUTED)
            elif (binding := (body := self.body_of(ancestor)).binding_of(name)) and _has_value(binding, body):
                if may_be_overridden:
                    return unknown(full_name, UnknownReason.OTHER_PACKAGE)
                return self._resolver.define(body.module, binding, ancestor)
            elif reason := _why_it_may_have(body, name):
                reasons.append(reason)
        if (metaclass := self._metaclass(mro)) and name != "__call__":
            reasons.append(self._reason_in_metaclass(metaclass, name))
        ranked = [UnknownReason.DYNAMIC_MODULE, UnknownReason.OUTSIDE_BASE, UnknownReason.INSTANCE_ATTRIBUTE]
        if likeliest := sorted(filter(None, reasons), key=lambda one: ranked.index(one) if one in ranked else 3):
            return unknown(full_name, likeliest[-1])
        return missing(full_name)

    def _init_member(self, owner: Definition, mro: list[Definition]) -> Definition | None:
        """Return the `__init__` that a subclass calls, or None if a stub leaves it out."""
        if self._is_made_by_metaclass(mro):
            return unknown(f"{owner.name}.__init__", UnknownReason.COMPUTED)
        init = self._initializer(mro, "__init__")
        if init is None and owner.path.endswith(".pyi"):
            return None
        init = init or _PLAIN_INIT
        # The subclass is still made by the `__new__` of its base.
        required = _required(self._allocator(mro, "__init__") or ())
        return structs.replace(init, may_pass_on=init.may_pass_on | required)

    def _reason_in_metaclass(self, metaclass: Definition, name: str) -> UnknownReason | None:
        if metaclass.kind is not DefinitionKind.CLASS:
            return UnknownReason.OUTSIDE_BASE
        text = self._resolver.text_of(metaclass)
        return UnknownReason.COMPUTED if re.search(rf"\b{re.escape(name)}\b|__getattr__|setattr\(", text) else None


def _required(signatures: tuple[Signature, ...]) -> frozenset[str]:
    arguments = (argument for signature in signatures for argument in signature.arguments)
    return frozenset(one.name for one in arguments if one.default is None and not one.is_variadic)


def _parameters(signatures: tuple[Signature, ...]) -> list[list[tuple[str, bool]]]:
    return [[(argument.name, argument.default is None) for argument in one.arguments] for one in signatures]


def _standard_class(ancestor: Definition) -> type | None:
    """Return the class of the standard library that an ancestor is, so that Python itself can be asked."""
    if ancestor.reason is not UnknownReason.OTHER_PACKAGE:
        return None
    module, _, name = ancestor.name.rpartition(".")
    found = vars(_STANDARD_MODULES[module]).get(name) if module in _STANDARD_MODULES else None
    return found if isinstance(found, type) else None


def _has_attribute(standard: type, name: str) -> bool:
    return any(name in vars(one) for one in (*standard.__mro__, *type(standard).__mro__))


def _has_value(binding: Binding, body: ClassBody) -> bool:
    """Return whether a statement binds a name in the class. An annotation does so in a stub and in a named tuple."""
    is_bare = isinstance(binding.node, ast.AnnAssign) and binding.node.value is None
    return not is_bare or body.module.path.endswith(".pyi") or is_named_tuple(body.node)


@lru_cache(maxsize=256)
def _assignments(text: str) -> dict[str, set[bool]]:
    """Return for each attribute that some code seems to assign whether it does so on `self`, elsewhere, or both."""
    found: dict[str, set[bool]] = {}
    for one in _ASSIGNED_ATTRIBUTE.finditer(text):
        found.setdefault(one[1], set()).add(text.endswith("self", 0, one.start()))
    return found


def _why_it_may_have(body: ClassBody, name: str) -> UnknownReason | None:
    """Return why a class or its instances may have an attribute that its body does not bind."""
    module, text = body.module, body.block.text
    if (name.startswith("__") and name != "__call__") or (is_named_tuple(body.node) and hasattr(_NAMED_TUPLE, name)):
        return UnknownReason.COMPUTED
    if module.path.endswith(".pyi"):
        return UnknownReason.COMPUTED if body.binding_of("__getattr__") else UnknownReason.DYNAMIC_MODULE
    if body.binding_of(name) or True in _assignments(text).get(name, ()):
        is_on_class = f"cls.{name} =" in text or f"{body.node.name}.{name} =" in module.text
        return UnknownReason.COMPUTED if is_on_class else UnknownReason.INSTANCE_ATTRIBUTE
    if False in _assignments(module.text).get(name, ()):
        return UnknownReason.COMPUTED
    if has_string(text, name):
        return UnknownReason.COMPUTED
    if f"setattr({body.node.name}," in module.text or (body.node.decorator_list and module.has_string(name)):
        return UnknownReason.COMPUTED
    if (fallback := body.binding_of("__getattr__")) and name != "__call__":
        forwards = any(last_name(part) == "getattr" for part in ast.walk(fallback.node) if isinstance(part, ast.Call))
        return UnknownReason.COMPUTED if forwards else UnknownReason.OUTSIDE_BASE
    return UnknownReason.OUTSIDE_BASE if re.search(r"setattr\(\s*self, *[^\s'\"]|__dict__\.update", text) else None
