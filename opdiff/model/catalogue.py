"""A parsed file whose format already knows its ops."""

from opdiff.model.documents import Document
from opdiff.model.oplist import Keys, Leaf, Section


class Catalogue(Document, frozen=True, kw_only=True, eq=False):
    """A file whose format says what its ops are."""

    sections: dict[str, Section]
    settings: dict[Keys, Leaf]
    amid_code: bool = False  # whether the ops were picked out of a program, whose other changes are not form
