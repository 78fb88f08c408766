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
from template import Template

JUDGE = {"ASSAY_JUDGE_URL", "ASSAY_JUDGE_KEY", "ASSAY_JUDGE_MODELS"}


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
    assert given == variables(config, r'"(ASSAY_\w+)"') | {"ASSAY_PLUGINS"} | JUDGE


def test_the_template_fills_in_the_state_machine() -> None:
    blanks = re.findall(r"\$\{(\w+)}", (ROOT / "deploy/fan-out.asl.json").read_text())
    block = (ROOT / "template.yaml").read_text().split("DefinitionSubstitutions:")[1]
    assert set(blanks) == set(re.findall(r"(\w+): !", block.split("PermissionsBoundary:")[0]))


def test_every_call_of_the_function_has_the_same_retries() -> None:
    states = json.loads((ROOT / "deploy/fan-out.asl.json").read_text())["States"]
    inner = [state for name in ("Survey", "Tally") for state in states[name]["ItemProcessor"]["States"].values()]
    calls = [state for state in [*states.values(), *inner] if "lambda:invoke" in state.get("Resource", "")]
    assert [state["Retry"] for state in calls] == [states["Plan"]["Retry"]] * 5


def test_an_update_of_release_0_1_0_replaces_no_bucket() -> None:
    """CloudFormation replaces a bucket whose logical id or name changes."""
    resources = Template().tree["Resources"]
    released = {
        "InputBucket": {"Fn::Sub": "${AWS::StackName}-in-${AWS::AccountId}-${AWS::Region}"},
        "OutputBucket": None,
        "WorkBucket": None,
    }
    assert {name: resources[name]["Properties"].get("BucketName") for name in released} == released
    assert not any("Condition" in resources[name] for name in released)


def test_the_model_function_repeats_the_globals() -> None:
    tree = Template().tree
    shared, own = tree["Globals"]["Function"], tree["Resources"]["ModelFunction"]["Properties"]
    del own["Environment"]["Variables"]["ASSAY_FAN_OUT_BYTES"]
    assert {name: own[name] for name in shared} == shared


def test_only_the_function_and_the_state_machine_are_uploaded(stack: Stack, tmp_path: Path) -> None:
    machine, function = tmp_path / "deploy/fan-out.asl.json", tmp_path / "runtime/lambda/target/function.package"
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
    assert resources["ModelFunction"]["Properties"]["Code"]["ImageUri"] == {"Ref": "ModelImage"}


def test_the_packages_fit_lambda(package: Path, model_package: Path) -> None:
    """They reach Lambda through S3, so only the limit on their unpacked size applies."""
    for path in package, model_package:
        with zipfile.ZipFile(path) as packed:
            assert sum(file.file_size for file in packed.infolist()) < 250 * 2**20, path
