"""The template and the state machine, as far as they can be checked without AWS."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from function import OFFLINE, ROOT
from stack import Stack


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


def test_only_the_function_and_the_state_machine_are_uploaded(stack: Stack, tmp_path: Path) -> None:
    machine, function = tmp_path / "deploy/fan-out.asl.json", tmp_path / "runtime/lambda/target/function.zip"
    for file in machine, function:
        file.parent.mkdir(parents=True)
    shutil.copy(ROOT / "template.yaml", tmp_path)
    shutil.copy(ROOT / "deploy/fan-out.asl.json", machine)
    with zipfile.ZipFile(function, "w") as archive:
        archive.writestr("bootstrap", "the function")
    (tmp_path / ".env").write_text("PASSWORD=stays-here")
    stack.s3.create_bucket(Bucket="code")

    command = "cloudformation package --template-file template.yaml --s3-bucket code --output-template-file packaged"
    subprocess.run(
        [Path(sys.executable).with_name("aws"), *command.split(), "--use-json"],
        cwd=tmp_path,
        env=OFFLINE | {"AWS_ENDPOINT_URL": stack.s3.meta.endpoint_url, "HOME": str(tmp_path)},
        check=True,
    )

    uploaded = {
        f"s3://code/{entry['Key']}": stack.s3.get_object(Bucket="code", Key=entry["Key"])["Body"].read()
        for entry in stack.s3.list_objects_v2(Bucket="code")["Contents"]
    }
    assert set(uploaded.values()) == {function.read_bytes(), machine.read_bytes()}
    resources = json.loads((tmp_path / "packaged").read_text())["Resources"]
    assert uploaded[resources["Function"]["Properties"]["CodeUri"]] == function.read_bytes()
    assert resources["ModelFunction"]["Properties"]["ImageUri"] == {"Ref": "ModelImage"}
