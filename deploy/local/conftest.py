from collections.abc import Iterator
from pathlib import Path

import pytest
from function import Function
from rows import TINY_BERT, TINY_GPT2
from stack import Stack


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--package", type=Path, help="the function's zip")
    parser.addoption("--model-package", type=Path, help="one built with -Dmodels")
    parser.addoption("--heavy", type=Path, metavar="DATA", help="run test_heavy.py on this data")
    parser.addoption("--sam", type=Path, help="run test_sam.py with this executable")


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    slow = {"test_heavy.py": config.getoption("heavy"), "test_sam.py": config.getoption("sam")}
    items[:] = [i for i in items if (slow.get(i.path.name) if any(slow.values()) else i.path.name not in slow)]


@pytest.fixture(scope="session")
def package(pytestconfig: pytest.Config) -> Path:
    return pytestconfig.getoption("package")


@pytest.fixture(scope="session")
def model_package(pytestconfig: pytest.Config) -> Path:
    return pytestconfig.getoption("model_package")


@pytest.fixture(scope="session")
def running_stack(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Stack]:
    stack = Stack(tmp_path_factory.mktemp("stack"))
    try:
        stack.create()
        yield stack
    finally:
        stack.close()


@pytest.fixture
def stack(running_stack: Stack) -> Iterator[Stack]:
    running_stack.gateway.requests.clear()
    yield running_stack
    faults, running_stack.gateway.faults = running_stack.gateway.faults, []
    assert all(fault.struck for fault in faults), "a fault was never met"
    assert running_stack.take_denials() == [], "the template's policies lack a right"


@pytest.fixture(scope="session")
def function(running_stack: Stack, package: Path) -> Function:
    """Scores every upload in one call."""
    return running_stack.function("whole", package, HEAP="256m")


@pytest.fixture(scope="session")
def running_pipeline(running_stack: Stack, package: Path) -> Function:
    return running_stack.deployed("pipeline", package)


@pytest.fixture
def pipeline(running_stack: Stack, running_pipeline: Function) -> Function:
    """Is set up as the template says, and has no events left from another test."""
    running_stack.published()
    running_stack.not_passed()
    return running_pipeline


@pytest.fixture(scope="session")
def model_function(running_stack: Stack, model_package: Path) -> Function:
    return running_stack.function(
        "models",
        model_package,
        ASSAY_MODELS=f"{TINY_BERT},{TINY_GPT2}",
        ASSAY_FAN_OUT_BYTES="20000",
        HF_HUB_OFFLINE="1",
    )
