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


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    heavy = config.getoption("heavy") is not None
    items[:] = [i for i in items if (i.path.name == "test_heavy.py") == heavy]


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


@pytest.fixture(scope="session")
def function(running_stack: Stack, package: Path) -> Function:
    """Scores every upload in one call."""
    return running_stack.function("whole", package, HEAP="256m")


@pytest.fixture(scope="session")
def model_function(running_stack: Stack, model_package: Path) -> Function:
    return running_stack.function(
        "models",
        model_package,
        ASSAY_MODELS=f"{TINY_BERT},{TINY_GPT2}",
        ASSAY_FAN_OUT_BYTES="20000",
        HF_HUB_OFFLINE="1",
    )
