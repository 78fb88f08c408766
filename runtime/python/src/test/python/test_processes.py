"""The worker, under threads, forks, signals and deaths."""

import multiprocessing
import os
import pickle
import random
import signal
import subprocess
import sys
import textwrap
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import assay
import datasets
import pytest
import sacrebleu

pytestmark = [
    pytest.mark.skipif(sys.platform == "win32", reason="needs fork and signals"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]


def worker_id(scorer):
    return scorer._worker._process.popen.pid


def has_ended(process_id):
    """In a container, nothing may collect an orphan, which then stays as a zombie."""
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(process_id)], capture_output=True, text=True).stdout
    return state.strip()[:1] in ("", "Z")


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def slow_rows():
    """TER takes many seconds over these."""
    chance = random.Random(1)
    texts = [" ".join(chance.choices("abcdefghijklmnop", k=60)) for _ in range(2)]
    return [texts[0]] * 200_000, [texts[1]] * 200_000


def when_busy(monkeypatch, action):
    """Runs an action once, when the worker first reports progress."""
    actions = [action]
    monkeypatch.setattr(assay._progress.ProgressBar, "update", lambda *_, **__: actions and actions.pop()())


def test_threads_share_a_scorer(corpus):
    predictions, references, _ = corpus
    scorer = assay.Scorer("chrf")

    with ThreadPoolExecutor(8) as pool:
        scores = list(pool.map(lambda one, other: scorer([one], [other])[0], predictions, references))

    assert scores == scorer(predictions, references)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_other_processes_share_a_scorer(corpus, method):
    predictions, references, _ = corpus
    scorer = assay.Scorer("chrf")
    expected, first_worker = scorer(predictions, references), worker_id(scorer)

    with multiprocessing.get_context(method).Pool(1) as pool:
        scores = pool.starmap(scorer, [(predictions[:9], references[:9]), (predictions[9:], references[9:])])

    assert scores[0] + scores[1] == expected == scorer(predictions, references)
    assert worker_id(scorer) == first_worker


def test_a_fork_in_the_middle_of_a_call(corpus):
    predictions, references, _ = corpus
    scorer = assay.Scorer("chrf")
    expected, done, results = scorer(predictions, references), threading.Event(), []

    def keep_busy():
        while not done.is_set():
            results.append(scorer(predictions, references) == expected)

    thread = threading.Thread(target=keep_busy)
    thread.start()
    wait_for(lambda: results)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(scorer(predictions, references) != expected)
    )
    child.start()
    child.join(120)
    done.set()
    thread.join()

    assert child.exitcode == 0 and all(results)


def test_a_data_set_maps_in_two_processes_whose_workers_collect_garbage(corpus, tmp_path, monkeypatch):
    predictions, references, _ = corpus
    monkeypatch.setenv("ASSAY_JAVA_OPTS", f"-Xmn4m -Xlog:gc:file={tmp_path}/gc-%p.log")
    scorer = assay.Scorer("bleu")
    data = datasets.Dataset.from_dict({"prediction": predictions * 100, "reference": references * 100})

    mapped = data.map(lambda batch: {"bleu": scorer(batch["prediction"], batch["reference"])}, batched=True, num_proc=2)

    expected = [sacrebleu.sentence_bleu(one, [other]).score for one, other in zip(predictions, references, strict=True)]
    assert list(mapped["bleu"]) == pytest.approx(expected * 100, rel=1e-12)
    logs = [log for log in tmp_path.glob("gc-*.log") if log.stem != f"gc-{worker_id(scorer)}"]
    assert logs and all(log.read_text().count("Pause") > 3 for log in logs)


def test_a_worker_that_dies_in_a_call_is_reported_and_replaced(monkeypatch):
    scorer = assay.Scorer("ter")
    when_busy(monkeypatch, lambda: os.kill(worker_id(scorer), signal.SIGKILL))

    with pytest.raises(assay.WorkerError, match="signal 9"):
        scorer(*slow_rows())

    assert scorer(["a b"], ["a c"]) == [50]


def test_a_worker_that_dies_while_idle_is_reported_and_replaced():
    scorer = assay.Scorer("ter")
    first = worker_id(scorer)
    os.kill(first, signal.SIGKILL)
    os.waitid(os.P_PID, first, os.WEXITED | os.WNOWAIT)

    with pytest.warns(assay.AssayWarning, match="signal 9"):
        assert scorer(["a b"], ["a c"]) == [50]


def test_ctrl_c_stops_the_work_and_the_scorer_goes_on(monkeypatch):
    # A job that a script starts in the background ignores the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    scorer = assay.Scorer("ter")
    first = worker_id(scorer)
    when_busy(monkeypatch, lambda: threading.Timer(0.02, os.kill, [os.getpid(), signal.SIGINT]).start())

    with pytest.raises(KeyboardInterrupt):
        scorer(*slow_rows())

    assert has_ended(first)
    assert scorer(["a b"], ["a c"]) == [50]


def test_ctrl_c_stops_a_silent_worker_after_polars_is_imported():
    # The stopped worker sends nothing, so only the signal can end the wait.
    program = """
        import os, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        import assay, polars
        scorer = assay.Scorer("ter")
        worker = scorer._worker._process.popen.pid
        print(worker, flush=True)
        os.kill(worker, signal.SIGSTOP)
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            scorer(["a b"], ["a c"])
        except KeyboardInterrupt:
            print("stopped")
    """
    with subprocess.Popen([sys.executable, "-c", textwrap.dedent(program)], stdout=subprocess.PIPE) as parent:
        worker = int(parent.stdout.readline())
        try:
            parent.wait(timeout=20)
        except subprocess.TimeoutExpired:
            parent.kill()
            os.kill(worker, signal.SIGKILL)
        assert parent.stdout.read() == b"stopped\n"


def test_long_work_shows_progress_and_its_worker_ends_with_a_killed_parent():
    program = """
        import sys, assay, test_processes
        sys.modules["ipykernel"] = sys  # As in a notebook.
        scorer = assay.Scorer("ter")
        print(test_processes.worker_id(scorer), flush=True)
        scorer(*test_processes.slow_rows())
    """
    with subprocess.Popen(
        [sys.executable, "-c", textwrap.dedent(program)],
        cwd=os.path.dirname(__file__),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as parent:
        try:
            worker = int(parent.stdout.readline())
            shown = parent.stderr.read(20)
        finally:
            parent.kill()

    assert b"Scoring" in shown
    wait_for(lambda: has_ended(worker))


def test_a_closed_scorer_says_so():
    with assay.Scorer("bleu") as scorer:
        pass

    with pytest.raises(assay.UsageError, match="closed"):
        scorer(["a"], ["a"])


@pytest.mark.parametrize("as_rows", [False, True])
def test_lists_larger_than_the_heap_are_streamed(monkeypatch, as_rows):
    monkeypatch.setenv("ASSAY_JAVA_OPTS", "-Xmx64m")
    texts = [f"{index} {'x' * 300}" for index in range(120_000)]
    columns = {"predictions": texts, "references": [text if index % 4 else "y" for index, text in enumerate(texts)]}

    def number(prediction):
        return int(prediction.split()[0])

    scorer = assay.Scorer(["exact_match:normalize=none", number], per_row=False, threads=2)
    report = scorer.score(columns) if as_rows else scorer.score(**columns)

    assert report.scores == {"exact_match": 0.75, "number": 119_999 / 2}


def test_a_later_worker_starts_from_a_cache_that_has_all_of_a_first_score(tmp_path):
    log = tmp_path / "loaded.log"

    def classes_read_from_jars(flags=""):
        options = {"XDG_CACHE_HOME": str(tmp_path), "ASSAY_JAVA_OPTS": f"-Xlog:class+load:file={log} {flags}"}
        program = "import assay; assay.score(predictions=['a b c d'], references=['a b c e'], metrics='bleu')"
        # Standard error closes when the worker has ended.
        done = subprocess.run(
            [sys.executable, "-W", "error", "-c", program], env=os.environ | options, capture_output=True, text=True
        )
        assert (done.returncode, done.stderr) == (0, "")
        return [line for line in log.read_text().splitlines() if "source: file:" in line]

    assert classes_read_from_jars()
    wait_for(lambda: any(file.stat().st_size for file in tmp_path.rglob("*.aot")))
    assert classes_read_from_jars() == []
    assert classes_read_from_jars("-Xshare:off")


def test_a_result_renders_after_a_later_call_a_close_and_a_fork():
    def scored(reference):
        with assay.Scorer("wer") as scorer:
            return scorer.score(predictions=["a b"], references=[reference])

    first, second = scored("a c"), scored("a b c d e f g h")
    child = multiprocessing.get_context("fork").Process(target=lambda: sys.exit(",0.75," not in second.render("csv")))
    child.start()
    child.join(120)

    assert child.exitcode == 0
    assert ",0.5," in first.render("csv") and ",0.75," in second.render("csv")


def test_a_result_does_not_keep_the_worker_of_an_earlier_folder(tmp_path, monkeypatch):
    with monkeypatch.context() as elsewhere:
        elsewhere.chdir(tmp_path)
        with assay.Scorer("wer") as scorer:
            report, first = scorer.score(predictions=["a b"], references=["a c"]), worker_id(scorer)

    assay.Scorer("wer")

    assert has_ended(first) and ",0.5," in report.render("csv")


def test_a_result_whose_worker_was_killed_still_shows(monkeypatch):
    monkeypatch.setenv("ASSAY_JAVA_OPTS", "-Dof.its=own")
    scorer = assay.Scorer("wer")
    report = scorer.score(predictions=["a b"], references=["a c"])
    os.kill(worker_id(scorer), signal.SIGKILL)
    os.waitid(os.P_PID, worker_id(scorer), os.WEXITED | os.WNOWAIT)

    assert "0.5" in repr(report) and "0.5" in report._repr_html_()
    assert pickle.loads(pickle.dumps(report)) == report
    with pytest.raises(assay.WorkerError, match="the worker ended before"):
        report.render("markdown")
