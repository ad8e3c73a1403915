import json
import os
import subprocess

import pytest

# Ray reads these on import: no usage statistics, and nothing but loopback.
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"


@pytest.fixture
def tetris(tmp_path):
    """Runs the command line, which `cargo xtask test-python` has built, for its JSON."""

    def run(*arguments):
        command = [os.environ["TETRIS_BINARY"], *map(str, arguments), "--json"]
        return json.loads(subprocess.check_output(command, cwd=tmp_path))

    return run
