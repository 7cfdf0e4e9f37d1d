import random
from dataclasses import replace

import pytest

from kmeans_edu.classroom.assigning.assignment import new_assignment
from kmeans_edu.classroom.results.authorship import is_revision
from tests.classroom.results.simulated import NAMES, honest, record


@pytest.fixture(scope="module")
def tasks():
    return new_assignment("hw", NAMES).tasks


def test_another_students_work_is_no_revision_though_they_share_idioms(tasks):
    rng = random.Random(0)
    pairs = [(record(honest(rng)), record(honest(rng))) for _ in range(1000)]
    assert not any(is_revision(tasks, *pair) for pair in pairs)


@pytest.mark.parametrize("name", NAMES)
def test_any_one_answer_may_be_rewritten(tasks, name):
    first = honest(random.Random(0))
    assert is_revision(tasks, record(first), record(first | {name: "Something else."}))


def test_every_wrong_answer_may_be_rewritten_and_prose_added_to(tasks):
    rng = random.Random(0)
    first, second = honest(rng), honest(rng)
    earlier = record(first)
    for name in NAMES[:3]:
        earlier.results[name].status = "wrong"
    longer = {NAMES[3]: f"{first[NAMES[3]]} {second[NAMES[3]]}"}
    assert is_revision(tasks, earlier, record(second | longer))


def test_a_login_settles_it(tasks):
    def signed(seed, login):
        work = record(honest(random.Random(seed)))
        work.results["assign"] = replace(work.results["assign"], login=login)
        return work

    assert is_revision(tasks, signed(0, "wang1"), signed(1, "wang1"))
    assert not is_revision(tasks, signed(0, "wang1"), signed(0, "wang2"))
