"""`scorekeeper serve` in a process of its own, on loopback."""

import os
import re
import subprocess
import sys
import time

START_SECONDS = 30


class Server:
    def __init__(self, instance):
        self.instance = instance
        self.log_file = instance.with_suffix(".log")
        self.port = 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return self.log_file.read_text()

    def start(self):
        with self.log_file.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "scorekeeper", "serve", "--port", str(self.port)],
                env=os.environ | {"SCOREKEEPER_INSTANCE": str(self.instance)},
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + START_SECONDS
        while not (announced := re.search(r"127\.0\.0\.1:(\d+)/", self.log)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server didn't start:\n{self.log}")
            time.sleep(0.02)
        self.port = int(announced[1])

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()
