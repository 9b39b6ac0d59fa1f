"""`scorekeeper serve` in a process of its own, on loopback."""

import os
import re
import subprocess
import sys
import time

START_SECONDS = 30


class Server:
    def __init__(self, instance, through=(), **settings):
        """`through` is a command to start it with. Settings lack their SCOREKEEPER_."""
        self.instance = instance
        self.command = [*through, sys.executable, "-m", "scorekeeper", "serve"]
        settings["INSTANCE"] = instance
        self.settings = {f"SCOREKEEPER_{name}": str(value) for name, value in settings.items()}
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

    @property
    def is_running(self):
        return self.process.poll() is None

    def start(self):
        with self.log_file.open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, "--port", str(self.port)],
                env=os.environ | self.settings,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + START_SECONDS
        while not (announced := re.search(r"127\.0\.0\.1:(\d+)/", self.log)):
            if not self.is_running or time.monotonic() > deadline:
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
