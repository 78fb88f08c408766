"""Writes the small files of torch.save that TorchFileTest reads.

Run it from the repository's root: python metrics/models/src/test/python/make_pickles.py
"""

import datetime
from pathlib import Path

import torch

FOLDER = Path("metrics/models/src/test/resources/pickles")


def main():
    FOLDER.mkdir(exist_ok=True)
    matrix = torch.arange(1.0, 7.0).reshape(2, 3)
    state = torch.nn.Identity().state_dict()
    state.update(matrix=matrix, tied=matrix, second_row=matrix[1], turned=matrix.T, half=torch.ones(3).half())
    state.update(parameter=torch.nn.Parameter(torch.tensor(7.0)), ids=torch.arange(3), mask=torch.ones(3).bool())
    state.update(config={"rate": 0.1, 0: [None, True, "text"]})
    torch.save(state, FOLDER / "zip.bin")
    torch.save(state, FOLDER / "older.bin", _use_new_zipfile_serialization=False)

    torch.save({"matrix": matrix, "saved": datetime.date(2020, 1, 1)}, FOLDER / "date.bin")
    torch.save(torch.nn.Identity(), FOLDER / "module.bin")
    torch.save({"gaps": matrix[:, 1:]}, FOLDER / "gaps.bin")
    torch.save({"negated": matrix._neg_view()}, FOLDER / "negated.bin")
    torch.save({"matrix": matrix}, FOLDER / "protocol-4.bin", pickle_protocol=4)


if __name__ == "__main__":
    main()
