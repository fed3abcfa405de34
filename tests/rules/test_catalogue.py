from gridglot.api.catalogue import catalogue
from gridglot.rules.catalogue import catalogue_markdown
from gridglot.schema import REGISTRY
from tests.corpus import ROOT

PAGE = ROOT / "docs" / "rules.md"


def built_in():
    return [info for info in catalogue() if info.family != "plugins"]


def test_every_kind_is_listed_once():
    assert sorted(info.kind for info in catalogue()) == sorted(REGISTRY)


def test_every_built_in_rule_has_a_sentence_of_its_own():
    assert [
        info.kind for info in built_in() if "{mark}" in info.sentence or "rules apply" in info.sentence
    ] == []


def test_fields_come_with_types_and_defaults():
    rules = {info.kind: info for info in catalogue()}
    assert list(map(str, rules["region-move-sum"].fields)) == ["cell: cell", 'move: "king" or "knight"']
    assert list(map(str, rules["disjoint-groups"].fields)) == ["by_region: boolean = true"]
    assert (rules["single-loop"].family, rules["single-loop"].layers) == ("loops", ("loop",))


def test_the_page_is_current():
    assert PAGE.read_text("utf-8") == catalogue_markdown(built_in()), (
        "run: python -m tests.rules.test_catalogue"
    )


if __name__ == "__main__":
    PAGE.write_text(catalogue_markdown(built_in()), "utf-8")
