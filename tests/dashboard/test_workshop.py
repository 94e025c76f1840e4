"""The queue and the cache that a class shares."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from core import InputError
from dashboard.store import Store
from dashboard.visitor import Visitor
from dashboard.workshop import WORKERS, DroppedError, Workshop

MEGABYTE = 1_000_000


@pytest.fixture
def shop():
    return Workshop(Store(10 * MEGABYTE), keep_seconds=0)


def waiting_for(shop, key):
    visitor = Visitor(lambda: True, waits_for={"model": key})
    shop.admit(visitor)
    return visitor


def held_until(gate, calls):
    def work(progress):
        calls.append(1)
        gate.wait(30)
        progress(0.5, "Half way")
        return "built"

    return work


def test_thirty_visitors_share_one_computation(shop):
    gate, calls, jobs = threading.Event(), [], set()
    for _ in range(30):
        waiting_for(shop, "same")
        jobs.add(shop.submit("same", held_until(gate, calls), "Building", None))
    gate.set()
    assert [job.future.result(30) for job in jobs] == ["built"]
    assert (len(calls), shop.store.get("same")) == (1, "built")


def test_jobs_queue_and_one_that_nobody_waits_for_never_runs(shop):
    gate, calls = threading.Event(), []
    visitors = [waiting_for(shop, key) for key in range(WORKERS + 2)]
    jobs = [shop.submit(key, held_until(gate, calls), "Building", None) for key in range(WORKERS + 2)]
    assert shop.jobs_ahead(jobs[-1]) == WORKERS + 1
    visitors[-2].waits_for.clear()
    assert shop.jobs_ahead(jobs[-1]) == WORKERS
    gate.set()
    assert {job.future.result(30) for job in jobs if job is not jobs[-2]} == {"built"}
    assert isinstance(jobs[-2].future.exception(30), DroppedError)
    assert len(calls) == WORKERS + 1


def test_one_visitor_cannot_take_every_worker(shop):
    gate, calls, keys = threading.Event(), [], range(WORKERS + 1)
    waiting_for(shop, None).waits_for.update({f"purpose {key}": key for key in keys})
    long = [shop.submit(key, held_until(gate, calls), "Training", None) for key in keys]
    for key in "ab":
        waiting_for(shop, key)
        assert shop.submit(key, lambda progress: "built", "Building", None).future.result(10) == "built"
    assert [job.started for job in long] == [True] * WORKERS + [False]
    gate.set()
    assert {job.future.result(30) for job in long} == {"built"}


def test_a_job_that_fails_tells_why_and_frees_its_worker(shop):
    def refuse(progress):
        raise InputError("No words.")

    for key in range(2 * WORKERS):
        waiting_for(shop, key)
        assert str(shop.submit(key, refuse, "Building", None).future.exception(10)) == "No words."


def test_what_rests_on_an_upload_is_released_after_its_visitor_leaves(shop):
    visitor = Visitor(lambda: False, materials={"own-1": "text"})
    shop.admit(visitor)
    shop.store.put("private", 1, visitor)
    shop.store.put("built-in", 2)
    visitor._seen -= 1
    shop.tidy()
    assert (visitor.materials, shop.store.get("built-in")) == ({}, 2)
    with pytest.raises(KeyError):
        shop.store.get("private")


def test_the_store_is_bounded_in_bytes_and_counts_shared_memory_once():
    store, shared = Store(10 * MEGABYTE), np.zeros(4 * MEGABYTE, np.uint8)
    for key in "abc":
        store.put(key, [shared, shared[:10]])
    assert store.size == 4 * MEGABYTE
    store.put("d", shared.copy())
    store.put("e", shared.copy())
    assert store.size == 8 * MEGABYTE
    with pytest.raises(KeyError):
        store.get("c")
    with pytest.raises(InputError, match="cache-mb"):
        store.put("f", np.zeros(11 * MEGABYTE, np.uint8))


def test_two_jobs_that_need_one_step_compute_it_once():
    store, calls = Store(MEGABYTE), []

    def compute():
        calls.append(1)
        time.sleep(0.1)
        return "trained"

    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda _: store.get_or_compute("step", compute, None), "ab"))
    assert (results, len(calls)) == (["trained", "trained"], 1)


def test_many_small_results_do_not_push_out_a_model():
    store = Store(10 * MEGABYTE)
    store.put("model", np.zeros(2 * MEGABYTE, np.uint8))
    for key in range(1_100):
        store.put(key, key)
    assert (len(store.get("model")), store.get(1_099)) == (2 * MEGABYTE, 1_099)
    with pytest.raises(KeyError):
        store.get(0)
