"""What a kind of context is: templates, and a way to fill them from mentions."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from numpy.typing import NDArray

from ....text.spelling import Spelling
from ..annotated import AnnotatedMentions


class Filled(NamedTuple):
    """The occurrences of one template in one shard."""

    mentions: NDArray  # index into the spans
    slots: Sequence[NDArray]  # for each {} of the template, an id in `Strings` for each occurrence


class Frame(NamedTuple):
    """Templates that are filled in one pass over the corpus. Only one frame is in memory at a time."""

    templates: Sequence[str]  # such as "{} {} _ {}"
    fill: Callable[[AnnotatedMentions], Iterable[Filled]]  # one for each template, in order
    # With this, a template's one slot holds another mention, as an index into the spans: its partner.
    # Partners that are one term in this spelling make one pattern.
    partners: Spelling | None = None


@runtime_checkable
class Context(Protocol):
    """A kind of extraction pattern, such as word windows or dependency triples."""

    @property
    def needs_parse(self) -> bool:
        """Whether the patterns are read from a dependency parse."""
        ...

    @property
    def min_terms(self) -> int:
        """A pattern that extracts fewer distinct terms is left out of the index."""

    def frames(self) -> Iterable[Frame]:
        """Return the templates, grouped by the pass over the corpus that fills them."""
        ...
