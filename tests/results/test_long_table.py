"""A long table holds each row once, whatever happens while it is written."""

import numpy as np
import pytest

from harness.evaluation.null import Null
from harness.results.long_table import LongTable


def test_an_interrupted_first_read_repeats_no_row(monkeypatch):
    table = LongTable.of(Null, unique="c_index")
    for cohort in "ab":
        table.add(Null(cohort, ["mine"], np.full((1, 2), 0.6)), hold=True)
    to_table = Null.to_table

    def interrupted(block):
        if block.cohort == "b":
            raise KeyboardInterrupt
        return to_table(block)

    monkeypatch.setattr(Null, "to_table", interrupted)
    with pytest.raises(KeyboardInterrupt):
        table.to_frame()
    monkeypatch.undo()
    assert table.to_frame()["cohort"].tolist() == ["a", "a", "b", "b"]
