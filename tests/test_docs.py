"""The manual's examples run, its generated parts are current, and its links lead somewhere."""

import re
import tomllib
from collections import Counter

import pytest

from tests.manual import images, stand_ins
from tests.manual.examples import OURS, run_page
from tests.manual.pages import BLOCK, DOCS, GUIDES, PAGES, blocks, name_of, prose
from tests.manual.renew import RENEW, generated
from tests.shared import ROOT

# Their blocks change the package, so tests/test_recipes.py runs them in a copy of it.
RECIPES = [DOCS / "architecture.md", DOCS / "plugins.md"]
WITH_EXAMPLES = [
    page for page in PAGES if blocks(page, "sh", "python", "yaml") or OURS in prose(page)
]
each_page = pytest.mark.parametrize("page", PAGES, ids=name_of)


@pytest.fixture
def workspace(tmp_path, monkeypatch, request):
    """An empty current folder. Pages that download nothing share one cache."""
    monkeypatch.chdir(tmp_path)
    stand_ins.replace_slurm(monkeypatch)
    text = request.getfixturevalue("page").read_text("utf-8")
    if re.search(rf"{OURS} (fetch|add geo=)", text):
        stand_ins.serve(request.getfixturevalue("portal"), monkeypatch)
    return tmp_path


@pytest.mark.filterwarnings("ignore:numpy.core:DeprecationWarning")  # from SurvSet's files
@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=name_of)
def test_every_example_runs_and_prints_what_is_shown(page, workspace):
    stand_ins.prepare(page)
    ran = run_page(page, ("sh",)) if page in RECIPES else run_page(page)
    assert ran == page.read_text("utf-8"), f"the outputs have changed; run: {RENEW}"
    if page in GUIDES:
        assert set(images.figures_of(page)) <= {file.name for file in workspace.rglob("*.png")}


@each_page
def test_no_block_is_of_a_kind_that_is_not_run(page):
    kinds = {"sh", "python", "yaml"} | ({"text"} if page in GUIDES else set())
    example = tomllib.loads((ROOT / "examples/plugin/pyproject.toml").read_text("utf-8"))
    for kind, code in BLOCK.findall(page.read_text("utf-8")):
        if kind == "toml":
            assert tomllib.loads(code)["project"].items() <= example["project"].items()
        else:
            assert kind in kinds, code
    assert not re.findall(r"\n\n    \S.*|^ +```", prose(page), re.MULTILINE), "an indented block"


@pytest.mark.parametrize("guide", GUIDES, ids=name_of)
def test_a_guides_sentences_quote_only_results_that_it_shows(guide):
    shown = "".join(code for _, code in blocks(guide, "text"))
    quoted = re.findall(r"\b\d+\.\d+\b", re.sub(r"`.*?`", "", prose(guide)))
    assert [number for number in quoted if number != "0.5" and number not in shown] == []


def test_the_generated_parts_are_current():
    stale = [name_of(file) for file, text in generated().items() if file.read_text("utf-8") != text]
    assert stale == [], f"run: {RENEW}"


def test_the_manual_lists_every_code_of_a_sweep():
    folders = [ROOT / "harness" / name for name in ("evaluation", "scoring")]
    source = "".join(path.read_text("utf-8") for each in folders for path in each.rglob("*.py"))
    listed = prose(DOCS / "results.md").partition("| About | Codes |")[2]
    assert set(re.findall(r"`(\w+)`", listed)) == set(re.findall(r'Reason\(\s*"(\w+)"', source))


def anchors(page):
    """As GitHub names them: a repeated heading gets a number."""
    seen = Counter()
    for heading in re.findall(r"^#+ (.*)", prose(page), re.MULTILINE):
        name = re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
        yield f"{name}-{seen[name]}" if seen[name] else name
        seen[name] += 1


def links(page):
    found = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=name_of)
def test_links_lead_to_a_file_and_a_heading(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page_and_every_picture_is_shown():
    assert set(PAGES[1:]) <= {file for file, _ in links(PAGES[0])}
    assert set(images.IMAGES.iterdir()) <= {file for page in PAGES for file, _ in links(page)}


def test_every_page_that_the_code_names_exists():
    files = [*ROOT.glob("harness/**/*.py"), *ROOT.glob("scripts/*.py")]
    for folder in ("conf", "cohorts", "signatures"):
        files += (ROOT / folder).rglob("*.yaml")
    named = set(re.findall(r"docs/[\w/-]+\.md", "".join(file.read_text("utf-8") for file in files)))
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []
