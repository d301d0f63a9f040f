import json
import socket
import subprocess

import pytest

from tests.support.server import ROOT, VENTANA, free_port
from tests.test_name_files import CLASS
from ventana.core import run

CONTRACT = {
    "dataset": {"names", "first", "vocabulary", "windows", "dev_seen_in_train"},
    "network": {"loss", "probabilities"},
    "lr_finder": {"suggested", "reason"},
    "training": {"parameters", "loss", "baselines", "diverged_at", "seconds"},
    "generate": {"samples"},
    "compare": {"sweep"},
    "fixed_length": {"models", "moved", "first_layer_weights"},
    "sequences": {"models"},
}


def ventana(*arguments):
    line = [*VENTANA, *map(str, arguments)]
    return subprocess.run(line, cwd=ROOT, capture_output=True, text=True, timeout=100)


@pytest.mark.parametrize("page", CONTRACT)
@pytest.mark.parametrize("query", ["", "m=1&h=1&block=1&batch=1&d1=1&t_max=1&train_names=1"])
def test_every_page_gives_its_keys_as_strict_json(page, query):
    result = run(f"{page}?steps=10&seq_steps=10&{query}")
    assert CONTRACT[page] <= set(json.loads(json.dumps(result, allow_nan=False)))


def test_the_command_takes_a_whole_url_and_prints_the_notebooks_numbers():
    printed = ventana("run", "http://localhost:8501/training?m=2&steps=100&lang=es")
    assert json.loads(printed.stdout)["loss"] == run("training?m=2&steps=100")["loss"]


def test_a_names_file_replaces_the_links_list(tmp_path):
    (file := tmp_path / "clase.txt").write_text("\n".join(CLASS), "cp1252")
    data = json.loads(ventana("run", "dataset?names=lesson", "--names", file).stdout)
    assert (data["names"], data["first"]) == (12, CLASS[:8])


def test_two_plausible_columns_exit_with_2_and_name_the_option(tmp_path):
    rows = "\n".join(
        f"{a};{b};{i}" for i, (a, b) in enumerate(zip(CLASS, CLASS[::-1], strict=True))
    )
    (file := tmp_path / "clase.csv").write_text(f"Madre;Hija;Edad\n{rows}", "utf-8")
    refused = ventana("run", "dataset", "--names", file)
    assert refused.returncode == 2
    assert all(word in refused.stderr for word in ("Madre", "Hija", "--column"))
    chosen = ventana("--names", file, "run", "dataset", "--column", "hija")
    assert json.loads(chosen.stdout)["first"][0] == "luis"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["run", "training?m=0"], "for m: it must be a whole number from 1 to 64"),
        (["run", "training?names=" + "0" * 20], "does not hold"),
        (["run", "training?steps=200000&batch=1024&h=1024"], "--cap"),
        (["run", "dataset", "--names", "absent.csv"], "Cannot open"),
        (["run"], "needs a LINK"),
        (["--sentences", ".gitignore"], "Two columns"),
    ],
)
def test_bad_input_exits_with_2_and_a_message(arguments, words):
    result = ventana(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr
    assert "Traceback" not in result.stderr


def test_an_unreachable_scheduler_is_an_error_at_start():
    result = ventana("--no-browser", "--scheduler", f"tcp://127.0.0.1:{free_port()}")
    assert result.returncode == 2
    assert "No Dask scheduler answers" in result.stderr


def test_a_port_in_use_is_an_error_at_start():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = ventana("--no-browser", "--port", taken.getsockname()[1])
    assert result.returncode == 2
    assert "--port" in result.stderr
