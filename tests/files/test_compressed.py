import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eyesup.errors import UserError
from eyesup.files.compressed import unpack

PLAIN = b"one\ntwo\n" * 50
PACKED = gzip.compress(PLAIN, mtime=0)


def test_content_that_unpacks_past_the_limit_is_refused():
    assert unpack(PACKED, "a.gz", 400) == unpack(PLAIN, "a", 400) == PLAIN
    with pytest.raises(UserError, match="more than the limit"):
        unpack(PACKED, "a.gz", 399)


@pytest.mark.fuzz
@given(st.integers(2, len(PACKED)), st.binary(max_size=4))
def test_any_damage_gives_whole_lines_or_a_clear_error(at, junk):
    try:
        assert unpack(PACKED[:at] + junk, "a.gz", 10_000)[-1:] in (b"", b"\n")
    except UserError as error:
        assert str(error).startswith("a.gz")
