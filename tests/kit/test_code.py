import html
import inspect
import re
from importlib import import_module

import pytest

from helpers.display.code import show_code
from helpers.kit.inputs import InputError


@pytest.mark.parametrize(
    "topic", ["poker", "three_card", "integration", "bagels", "boggle", "movie"]
)
def test_a_listing_is_the_source_escaped_one_way(topic):
    rules = import_module(f"helpers.{topic}.rules")
    (listing,) = re.findall(r"<pre[^>]*>(.*)</pre>", show_code(rules).html, re.DOTALL)
    assert re.sub(r"<[^>]*>", "", listing) == html.escape(inspect.getsource(rules), quote=False)


def test_a_name_in_quotes_is_refused():
    with pytest.raises(InputError, match="takes a module"):
        show_code("poker.rules")
