"""SAM's own command line on a fresh clone, against moto: deploy/local-test --sam=/PATH/sam."""

import io
import json
import os
import shutil
import subprocess
import time
import zipfile
from pathlib import Path

import pytest
from function import OFFLINE, ROOT
from rows import THREE_QUARTERS
from stack import Stack

IMAGE = "123456789012.dkr.ecr.us-east-1.amazonaws.com/assay:1"


class Clone:
    def __init__(self, folder: Path, sam: Path, endpoint: str) -> None:
        self.folder = folder / "assay"
        self._sam = sam
        for name in subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0")[:-1]:
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, self.folder / name)
        (self.folder / ".env").write_text("PASSWORD=stays-here")
        # Or SAM would ask PyPI for its latest version.
        (folder / "metadata.json").write_text(json.dumps({"lastVersionCheck": time.time()}))
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("AWS_")}
        local = {"AWS_ENDPOINT_URL": endpoint, "AWS_CONFIG_FILE": os.devnull, "__SAM_CLI_APP_DIR": str(folder)}
        self._environment = inherited | OFFLINE | local

    def sam(self, command: str, typed: str = "", check: bool = True) -> str:
        done = subprocess.run(
            [self._sam, *command.split()],
            cwd=self.folder,
            env=self._environment,
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        assert done.returncode == 0 or not check, done.stdout
        return done.stdout


@pytest.fixture(scope="module")
def built(running_stack: Stack, pytestconfig: pytest.Config, tmp_path_factory: pytest.TempPathFactory) -> Clone:
    clone = Clone(tmp_path_factory.mktemp("sam"), pytestconfig.getoption("sam"), running_stack.s3.meta.endpoint_url)
    clone.sam("build")
    # SAM would make this stack for its bucket itself, but moto loses the tags of a change set.
    template = {"Resources": {"B": {"Type": "AWS::S3::Bucket"}}, "Outputs": {"SourceBucket": {"Value": {"Ref": "B"}}}}
    running_stack.client("cloudformation").create_stack(
        StackName="aws-sam-cli-managed-default",
        TemplateBody=json.dumps(template),
        Tags=[{"Key": "ManagedStackSource", "Value": "AwsSamCli"}],
    )
    return clone


def test_the_package_is_the_function_alone_and_runs(stack: Stack, built: Clone, tmp_path: Path) -> None:
    stack.s3.create_bucket(Bucket="code")
    built.sam("package --s3-bucket code --use-json --output-template-file packaged.json")
    resources = json.loads((built.folder / "packaged.json").read_text())["Resources"]
    function = resources["Function"]["Properties"]["CodeUri"].removeprefix("s3://code/")
    machine = resources["FanOut"]["Properties"]["DefinitionUri"]["Key"]
    assert sorted(stack.keys("", "code")) == sorted([function, machine])
    assert resources["ModelFunction"]["Properties"]["Code"] == {"ImageUri": {"Ref": "ModelImage"}}

    def files(archive: zipfile.ZipFile) -> dict[str, int]:
        return {entry.filename: entry.CRC for entry in archive.infolist() if not entry.is_dir()}

    body = stack.read(function, "code")
    with zipfile.ZipFile(built.folder / "runtime/lambda/target/function.zip") as maven:
        assert files(zipfile.ZipFile(io.BytesIO(body))) == files(maven)
    (tmp_path / "uploaded.zip").write_bytes(body)
    answer = stack.function("sam", tmp_path / "uploaded.zip").invoke({"metrics": "rouge1", "rows": [THREE_QUARTERS]})
    assert answer["metrics"]["rouge1"]["score"] == 0.75


@pytest.mark.parametrize("overrides", ["", f"--parameter-overrides ModelImage={IMAGE}"], ids=["plain", "models"])
def test_a_guided_deployment_needs_no_image_repository(stack: Stack, built: Clone, overrides: str) -> None:
    """Moto cannot create the stack, so this goes as far as the request for its change set."""
    (built.folder / "samconfig.toml").unlink(missing_ok=True)
    for command in f"deploy --guided {overrides}", "deploy":
        said = built.sam(command, typed="\n" * 100, check=False)
        print(said)
        assert "Initiating deployment" in said and "ECR repositor" not in said, said
    assert stack.client("ecr").describe_repositories()["repositories"] == []
