"""Runs the tutorial's commands, and checks the output that it shows."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_tutorial_ends_with_an_installed_pipeline_that_extracts(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    page = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    site = tmp_path / "site"  # Keeps the installed pipeline out of the environment.
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(site),
    }
    printed = (tmp_path / "examples/brat/report-01.ann").read_text(encoding="utf-8")
    for language, block in re.findall(r"```(bash|text)\n(.*?)```", page, re.DOTALL):
        if language == "text":
            for line in block.splitlines():
                assert " ".join(line.split()) in " ".join(printed.split())
            continue
        script = block.replace("pip install", "pip install --no-deps --target site")
        result = subprocess.run(
            ["bash", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stderr
        printed = result.stdout
    assert "-[built_by]->" in printed
