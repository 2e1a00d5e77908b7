"""The examples in the manual are real."""

import re
from pathlib import Path

from flight.files.input_table import read_input_table
from flight.missions.mission import load_mission
from sim import commands
from tests.support.worlds import world_of
from viewer.film.film_reader import load_film

DOCS = Path(__file__).parents[1] / "docs"


def example(page, language, start=""):
    pattern = rf"```{language}\n({re.escape(start)}.*?)```"
    return re.search(pattern, (DOCS / page).read_text(), re.DOTALL)[1]


def test_the_example_mission_passes_with_the_example_weapon(tmp_path):
    more = example("catalogue.md", "toml", "[bomb.").replace("[bomb.", "[catalogue.bomb.")
    more += example("catalogue.md", "toml", "[catalogue.tuning")
    more += example("missions.md", "toml", "[variation]")
    path = tmp_path / "raid.toml"
    path.write_text(example("missions.md", "toml") + more)
    outline = load_mission(path).outline
    assert (len(outline.placements), outline.catalogue.weapons["daisy_cutter"].blast_m) == (4, 90)


def test_the_example_script_parses():
    things = [{"model": "wasp", "group": name, "x": 900} for name in ("fighters", "tanker")]
    assert len(world_of(*things, script=example("scripts.md", "text")).setup.script.rules) == 3


def test_the_example_table_reads(tmp_path):
    path = tmp_path / "inputs.csv"
    path.write_text(example("flying.md", "csv"))
    wanted = commands.FASTER | commands.GUN | commands.stick(-0.2)
    assert read_input_table(path).commands_at(419) == [wanted]


def test_the_example_film_reads(tmp_path):
    path = tmp_path / "two.film.toml"
    path.write_text(example("films.md", "toml"))
    assert [clip.length for clip in load_film(path).clips] == [270, 180]


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_in_the_manual_leads_somewhere():
    for page in [DOCS.parent / "README.md", *DOCS.glob("*.md")]:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name} links to {file}"
            assert not anchor or anchor in anchors_of(target), f"{page.name}: {file}#{anchor}"
