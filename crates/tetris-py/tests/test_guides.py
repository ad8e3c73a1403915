"""The Python guide's blocks print what it says that they print."""

import re
from pathlib import Path

GUIDE = Path(__file__).parents[3] / "docs/guides/python.md"


def test_each_block_prints_the_text_below_it(capsys):
    page = GUIDE.read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", page, re.DOTALL)
    assert len(examples) == page.count("```python") > 0
    # Later blocks use the names that earlier ones define.
    names = {}
    for code, shown in examples:
        exec(code, names)
        assert capsys.readouterr().out == shown
