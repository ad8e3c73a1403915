"""Against a real cluster of two nodes on loopback."""

import os
import secrets
import signal
import socket
import socketserver
import subprocess
import sys
import threading

import pytest
import ray
from ray.cluster_utils import Cluster

from tetris_ai_lab import TetrisError, experiment, resume, train
from tetris_ai_lab._loopback import loopback_only
from tetris_ai_lab.ray import RayCluster

FILES = ["best.brain", "history.csv", "checkpoint"]


@pytest.fixture(scope="module", autouse=True)
def requests():
    """What Ray asked of other hosts. A proxy on loopback takes it all, and passes nothing on."""
    seen = []

    class Proxy(socketserver.StreamRequestHandler):
        def handle(self):
            seen.append(self.rfile.readline())

    server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Proxy)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, pytest.MonkeyPatch.context() as patch:
        for name in ("http_proxy", "https_proxy"):
            patch.setenv(name, f"http://127.0.0.1:{server.server_address[1]}")
        patch.setenv("RAY_AUTH_TOKEN", secrets.token_hex())
        patch.setenv("no_proxy", "127.0.0.1,localhost")
        yield seen
        server.shutdown()
    assert not seen


@pytest.fixture(scope="module")
def address():
    node = {"num_cpus": 1, "object_store_memory": 100 << 20}
    with loopback_only():
        nodes = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
        nodes.add_node(**node)
        ray.init(nodes.address)
    assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"] * 2
    yield nodes.address
    ray.shutdown()
    nodes.shutdown()


def contents(folder):
    return [(folder / name).read_bytes() for name in FILES]


def flags(settings):
    return [word for key, value in settings.items() for word in ("--set", f"{key}={value}")]


def command(*arguments, cwd):
    line = [sys.executable, "-m", "tetris_ai_lab.ray", *arguments]
    return subprocess.run(line, cwd=cwd, capture_output=True, text=True, timeout=120, check=False)


@pytest.mark.parametrize(
    ("recipe", "settings"),
    [
        ("cma", {"population": 6, "fitness.budget": "20k", "validation.budget": "50k"}),
        ("keynet-curriculum", {"population": 40, "stages": "O:5,OI:5"}),
        ("scorer", {"population": 6, "fitness.max-pieces": 30, "validation.games": 2}),
        ("contour-evolved", {"population": 8, "pieces": "adversary:10", "validation.games": 9}),
    ],
)
@pytest.mark.filterwarnings("ignore:validation reached too few losses")
def test_a_run_on_ray_equals_the_command_lines(address, tetris, tmp_path, recipe, settings):
    settings = settings | {"size": "6x8", "generations": 3}
    train(recipe, out=tmp_path / "ray", settings=settings, cluster=RayCluster())
    tetris("evolve", recipe, "--out", "local", *flags(settings))
    assert contents(tmp_path / "ray") == contents(tmp_path / "local")


def test_a_learners_searches_on_ray_give_the_command_lines_run(address, tetris, tmp_path):
    settings = {"hidden": 32, "rounds": 2, "width": 8, "moves": 30, "generations": 2}
    settings |= {"validation.games": 1, "validation.max-pieces": 10}
    train("champion", out=tmp_path / "ray", settings=settings, cluster=RayCluster())
    tetris("learn", "champion", "--out", "local", *flags(settings))
    assert contents(tmp_path / "ray") == contents(tmp_path / "local")


def test_the_command_resumes_a_run_of_the_command_lines(address, tetris, tmp_path):
    small = ["--size", "6x8", "--population", 40]
    tetris("evolve", *small, "--generations", 6, "--out", "whole")
    tetris("evolve", *small, "--generations", 3, "--out", "part")
    done = command("--resume", "part", "--set", "generations=6", "--address", address, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert contents(tmp_path / "part") == contents(tmp_path / "whole")


class Saboteur(RayCluster):
    """Its first job to run kills its own worker before it can answer."""

    def __init__(self, marker):
        super().__init__()

        def work(job):
            from tetris_ai_lab import _native

            answer = _native.work(job)
            if not marker.exists():
                marker.touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return answer

        self._task = ray.remote(**self._task._default_options)(work)


def test_a_worker_killed_in_mid_generation_changes_nothing(address, tmp_path):
    settings = {"size": "6x8", "population": 40, "generations": 5}
    train(out=tmp_path / "ray", settings=settings, callback=lambda g: g.number == 2)
    resume(tmp_path / "ray", cluster=Saboteur(tmp_path / "killed"))
    train(out=tmp_path / "local", settings=settings)
    assert (tmp_path / "killed").exists()
    assert contents(tmp_path / "ray") == contents(tmp_path / "local")


def test_an_unreachable_cluster_is_a_clear_error(tmp_path):
    # Our own port, which is bound but does not listen.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        done = command("--address", f"127.0.0.1:{closed.getsockname()[1]}", cwd=tmp_path)
    assert done.returncode == 1 and "error: no Ray cluster answers at 127.0.0.1" in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_second_address_is_a_clear_error(address):
    with pytest.raises(TetrisError, match="initialised Ray already"):
        RayCluster(address)


RAY_FIRST = """
import os, pathlib, time
import ray
from tetris_ai_lab.ray import RayCluster

os.environ.pop("RAY_AUTH_TOKEN")
before = dict(os.environ)
RayCluster()
assert ray.get(ray.remote(lambda: 1).remote()) == 1
assert os.environ.get("HOME") == before.get("HOME")
logs = pathlib.Path(ray._private.worker._global_node.get_logs_dir_path())
# Ray logs this once it has asked all that it wants to ask.
while not any(b"Usage reporting is" in log.read_bytes() for log in logs.glob("dashboard*.log")):
    time.sleep(0.1)
print(ray.nodes()[0]["NodeManagerAddress"])
"""


def test_our_ray_stays_on_loopback_even_if_ray_was_imported_first(requests):
    output = subprocess.check_output([sys.executable, "-c", RAY_FIRST], text=True)
    assert (output.split()[-1], requests) == ("127.0.0.1", [])


def test_an_experiment_on_ray_equals_the_command_lines(address, tetris, tmp_path):
    file = tmp_path / "e.toml"
    file.write_text("seeds = 2\ntest.games = 9\n[grid]\nsize = ['5x6']\ngenerations = [1, 2]")
    found = experiment(file, out=tmp_path / "ray", cluster=RayCluster())
    tetris("experiment", file, "--out", "local")
    assert found.table + "\n" == (tmp_path / "local/table.txt").read_text()
    assert len(found.verdicts) == 1 and experiment(out=tmp_path / "ray") == found
