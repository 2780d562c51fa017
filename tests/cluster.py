"""A Dask cluster of two worker processes, on loopback only."""

from contextlib import contextmanager

from distributed import Client, LocalCluster


@contextmanager
def dask_executor():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    quiet = {"scheduler_kwargs": {"dashboard": False}, "worker_dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options, **quiet) as cluster,
        Client(cluster) as client,
    ):
        yield client.get_executor()
