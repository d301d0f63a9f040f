import csv
import re
import subprocess
import sys

import pytest

from tests.support.runs import losses, training
from ventana.core.data.corpus import SHELF
from ventana.core.data.name_lists import NameList
from ventana.core.experiments.hand_in import as_csv, as_script


def printed_losses(query, folder):
    script = folder / "train_names.py"
    script.write_text(as_script(training(query)), "utf-8")
    output = subprocess.check_output([sys.executable, "-I", script], cwd=folder, text=True)
    return {part: float(loss) for part, loss in re.findall(r"(\w+) loss: (\S+)", output)}


@pytest.mark.parametrize(
    "query", ["", "optimizer=adamw&activation=relu&direct=on&dropout=0.2&decay=0.1&batches=epochs"]
)
def test_the_script_trains_to_the_same_loss_within_seed_noise(query, tmp_path):
    ours = losses(query)
    expected = {"train": ours["train"], "dev": ours["dev"]}
    assert printed_losses(query, tmp_path) == pytest.approx(expected, abs=0.03)


def test_names_stay_text_in_the_script(tmp_path):
    names = NameList("\n".join(f"'''\"\"\"{i}\\'); raise systemexit(1) # {{x}}" for i in range(20)))
    SHELF.put(names)
    assert set(printed_losses(f"names={names.digest}&steps=1", tmp_path)) == {"train", "dev"}


def test_a_spreadsheet_computes_nothing_in_our_csv():
    text = as_csv([["=1+1", "@a", "-b", "+c", "d,e", "ñ", -1.5]]).decode("utf-8-sig")
    assert next(csv.reader([text])) == ["'=1+1", "'@a", "'-b", "'+c", "d,e", "ñ", "-1.5"]
