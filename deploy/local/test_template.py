"""The template and the state machine, as far as they can be checked without AWS."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from function import OFFLINE, ROOT


@pytest.mark.parametrize(
    "tool, file",
    [("cfn-lint", "template.yaml"), ("statelint", "deploy/fan-out.asl.json")],
)
def test_lint(tool: str, file: str) -> None:
    done = subprocess.run(
        [Path(sys.executable).with_name(tool), file],
        cwd=ROOT,
        env=OFFLINE | {"PATH": os.environ["PATH"]},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_template_sets_what_the_function_reads() -> None:
    def variables(file: str, pattern: str) -> set[str]:
        return set(re.findall(pattern, (ROOT / file).read_text()))

    config = "runtime/lambda/src/main/java/dev/assay/lambda/Config.java"
    given = variables("template.yaml", r"(ASSAY_\w+):")
    given |= variables("deploy/Dockerfile.models", r"(ASSAY_\w+)=")
    assert given == variables(config, r'"(ASSAY_\w+)"') | {"ASSAY_PLUGINS"}


def test_the_template_fills_in_the_state_machine() -> None:
    blanks = re.findall(r"\$\{(\w+)}", (ROOT / "deploy/fan-out.asl.json").read_text())
    block = (ROOT / "template.yaml").read_text().split("DefinitionSubstitutions:")[1]
    assert set(blanks) == set(re.findall(r"(\w+): !", block.split("Policies:")[0]))
