import pytest

from tricklog.formats.files import FileError
from tricklog.formats.settings import Settings


@pytest.mark.parametrize(
    ("text", "line", "key"),
    [
        ('name = "A"\nname = "B"\n', 2, "name"),
        ("[ladder]\nbest = 2\n[members]\n[ladder]\n", 4, "ladder"),
        ('[members]\n"Zoë Lee" = []\nAnn = []\n"Zoë Lee" = []\n', 4, "Zoë Lee"),
        ("ladder = {best = 1, best = 2}\n", 1, "best"),
        ('name = "A"\nname = "B"\n\n\n[members]\nname = []\n', 2, "name"),
    ],
)
def test_a_repeated_key_is_named_with_the_line_that_repeats_it(text, line, key):
    with pytest.raises(FileError, match=f"^club.toml, line {line}: {key} is there twice"):
        Settings("club.toml", "club", text)
