"""Finding the pictures that a record names."""

from msgspec import Struct

from wyrmtable.engine.schema.fields import Image
from wyrmtable.engine.schema.images import declares_images, images_in


class Face(Struct):
    name: str
    image: Image | None


class Album(Struct):
    faces: list[Face]
    pages: list[Image]
    by_name: dict[str, Image]


class Shelf(Struct):
    albums: dict[str, Album]


class Tree(Struct):
    branches: "list[Tree]"


def test_only_fields_typed_as_pictures_count_however_they_are_nested():
    album = Album([Face("f" * 32, "a"), Face("", None), Face("", "")], ["b"], {"key": "c"})
    assert sorted(images_in(Shelf({"one": album}))) == ["a", "b", "c"]
    assert (declares_images(Shelf), declares_images(Tree)) == (True, False)
