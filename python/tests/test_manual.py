import re
import runpy
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs" / "programmers"


def test_the_examples_of_the_manual_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (DOCS / "python.md").read_text(encoding="utf-8"), re.DOTALL)
    assert len(examples) == 4
    script = tmp_path / "examples.py"
    script.write_text("\n".join(examples), encoding="utf-8")
    runpy.run_path(str(script))
