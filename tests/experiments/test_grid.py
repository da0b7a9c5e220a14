import re
from pathlib import Path

import pytest

from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.experiments._grid import read_experiment

GRID = """\
study: sampling
corpora: [mtc]
samplers:
  ub: {"@samplers": argmine.RandomSampler.v1}
models:
  mine:
    model: {"@architectures": argmine.PairRelationModel.v2, encoder: {"@misc": argmine.Encoder.v1, name: some/encoder}}
    training:
      optimizer: {"@optimizers": Adam.v1, learn_rate: 1e-5}
"""  # noqa: E501


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "grid.yml").write_bytes(text.encode(encoding))
        return read_experiment(str(tmp_path / "grid.yml"))

    return read


def test_a_rate_without_a_point_is_a_number(read):
    assert read(GRID).cells[0].config["training"]["optimizer"]["learn_rate"] == 1e-5


def test_no_is_false(read):
    text = GRID.replace("some/encoder", "some/encoder, mixed_precision: no")
    assert read(text).cells[0].config["model"]["encoder"]["mixed_precision"] is False


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_grid_may_come_from_windows(read, encoding):
    assert read(GRID.replace("\n", "\r\n"), encoding).cells == read(GRID).cells


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("study: sampling", "study: samples", 1, "sampling or claims"),
        ("corpora:", "corpus:", 2, "corpus: Extra inputs"),
        ("[mtc]", "[mtc, corpus/mtc]", 2, "mtc is there twice"),
        ("[mtc]", "[]", 2, "at least 1 item"),
        ('{"@samplers"', "{@samplers", 4, "quote keys"),
        ('"@samplers"', "samplers", 4, "must have one key '@samplers'"),
        ("RandomSampler", "Random", 4, "samplers.ub: .*argmine.Random.v1"),
        ("name: some", "nmae: some", 7, "models.mine.model: .*nmae"),
        ("some/encoder", "2025-01-19", 7, "models.mine.model.encoder"),
        ("Adam.v1, learn_rate: 1e-5", "Adam", 9, "function 'Adam' in .* Check its name"),
        ("RandomSampler.v1", 'SimilaritySampler.v2, alpha: "0.8"', 4, "numbers take no quotes"),
        ("models:", "size: tiny\nsizes: {small: {}}\nmodels:", 5, "'tiny' is not among"),
        ("models:", "sizes: [small]\nmodels:", 5, "each size must hold"),
        ("models:", "  ub: {}\nmodels:", 5, 'duplicate key "ub"'),
        ("    training:", "    training:\n      epochs: 0", 9, "models.mine.training.epochs"),
        ("    training:", "    only: [{sampler: [scs]}]\n    training:", 8, "never 'scs'"),
        ("    training:", "    only: [{fold: [0]}]\n    training:", 8, "no axis 'fold'"),
    ],
)
def test_a_fault_is_named_with_its_line(read, old, new, line, said):
    with pytest.raises(InputError, match=said) as caught:
        read(GRID.replace(old, new))
    assert (Path(caught.value.path).name, caught.value.line) == ("grid.yml", line)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"titled": ["essays"]}, "titled names essays"),
        ({"matched": {"few": {"corpora": ["essays"]}}}, "matched.few names essays"),
        ({"corpora": ["mtc"]}, "at least two corpora"),
        ({"units": {"clauses": {}}}, "'factory' or 'pipeline'"),
    ],
)
def test_a_claim_grid_must_fit_together(save, grids, changes, said):
    with pytest.raises(InputError, match=said):
        read_experiment(save(grids["claims"], **changes))


def test_two_encoders_may_differ_only_in_owner_or_version(read):
    encoders = "thresholds: {encoders: [one/small-v1.0, one/small-v1.5, two/small-v1.5]}"
    assert len(read(GRID + encoders).select(["kind=thresholds"])) == 3


def test_a_report_needs_no_registered_function(tmp_path):
    (tmp_path / "grid.yml").write_text(GRID.replace("argmine.Random", "mine.Own"))
    assert read_experiment(str(tmp_path / "grid.yml"), to_run=False).cells


def test_a_missing_grid_lists_the_shipped_ones():
    with pytest.raises(InputError, match="accuracy, claims, sampling"):
        read_experiment("nothing.yml")


def test_a_new_row_leaves_the_other_training_cells_as_they_were(read):
    def keys(text):
        return {cell.key for cell in read(text).select(["kind=training"])}

    more = GRID.replace("models:", '  scs: {"@samplers": argmine.ShortContextSampler.v1}\nmodels:')
    assert keys(GRID) < keys(more + "seeds: [0, 1]\ndescription: Two more\n")
    assert keys(GRID).isdisjoint(keys(GRID.replace("1e-5", "2e-5")))


def test_a_rows_name_cannot_leave_the_folder(read):
    assert all("/" not in cell.key for cell in read(GRID.replace("mine:", "../../x:")).cells)


def test_selecting():
    experiment = read_experiment("claims-paper")
    assert len(experiment.select(["model=bert", "scenario=S1, S2", "fold=3"])) == 5
    with pytest.raises(ArgmineError, match="scenario is never 'S6'"):
        experiment.select(["scenario=S6"])
    with pytest.raises(ArgmineError, match="no cell fits"):
        experiment.select(["model=bert", "units=discourse"])


def test_a_repeated_axis_adds_its_values():
    experiment = read_experiment("sampling-laptop")
    both = experiment.select(["sampler=scs", "seed=0", " sampler =lcs"])
    assert both == experiment.select(["sampler=lcs,scs", "seed=0"]) and len(both) == 2 * 6


def test_a_size_replaces_settings_and_has_its_own_folder(read):
    experiment = read(GRID + "size: twice\nsizes: {once: {}, twice: {seeds: [0, 1]}}")
    assert len(experiment.select(["kind=training"])) == 2
    assert experiment.store.folder.name == "grid-twice"
    assert (
        read_experiment("sampling").store.folder == read_experiment("sampling-paper").store.folder
    )
    with pytest.raises(InputError, match="paper, laptop, mtc"):
        read_experiment("sampling-minilm")


def test_the_guides_grids_are_valid(read):
    guide = (Path(__file__).parents[2] / "docs/guides/experiments.md").read_text(encoding="utf-8")
    grids = re.findall(r"```yaml\n(.*?)```", guide, flags=re.DOTALL)
    assert [len(read(grid).select(["kind=training"])) for grid in grids] == [2 * 2 * 2, 1]


@pytest.mark.parametrize("name", ["accuracy", "accuracy-laptop", "claims-paper"])
def test_a_shipped_grids_folder_has_its_name(name):
    folder = read_experiment(name, to_run=False).store.folder
    assert folder.as_posix() == f"training/experiments/{name}"
