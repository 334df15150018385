"""A picture under the grid."""

from typing import Annotated

from msgspec import Meta, Struct

from wyrmtable.engine import Image, about

Edge = Annotated[float, Meta(ge=-2, le=3)]
_NARROWEST = 0.01


class Backdrop(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Where the whole grid's four edges lie, as fractions of the picture's width or height.

    The defaults stretch the grid over all of it. An edge below 0 or above 1 overhangs the picture.
    """

    image: Annotated[Image, about("Picture")] = ""
    left: Edge = 0.0
    top: Edge = 0.0
    right: Edge = 1.0
    bottom: Edge = 1.0

    def why_misaligned(self) -> str | None:
        if self.right - self.left < _NARROWEST:
            return "The grid’s right edge must lie to the right of its left edge."
        return (
            "The grid’s bottom edge must lie below its top." if self.bottom - self.top < _NARROWEST else None
        )
