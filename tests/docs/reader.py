"""Stands in for someone who follows a page: their shell, their folder and their server."""

import contextlib
import os
import re
import shlex
import signal
import socket
import subprocess
import time

from pages import Fault

PATIENCE = 60  # seconds; only a fault ever waits this long
PORTS = re.compile(r"\b(7420|7421|4222)\b")


def free_ports(count):
    with contextlib.ExitStack() as stack:
        listeners = [stack.enter_context(socket.create_server(("127.0.0.1", 0)))
                     for _ in range(count)]
        return [str(listener.getsockname()[1]) for listener in listeners]


def eventually(attempt):
    """Calls `attempt` until it raises no Fault."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return attempt()
        except Fault:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)


class Reader:
    def __init__(self, program, scratch):
        self.scratch = scratch
        home = scratch / "home"
        home.mkdir()
        self.environment = {"HOME": str(home), "PWD": str(home), "LANG": "C.UTF-8",
                            "TMPDIR": str(scratch), "PATH": f"{program.parent}:{os.environ['PATH']}"}
        self.ports = dict(zip(["7420", "7421", "4222"], free_ports(3)))
        self.shells = []
        self.server = None
        self.log = None
        self.log_lines_read = 0

    def with_free_ports(self, text):
        """So that a page never meets a server which it did not start."""
        return PORTS.sub(lambda found: self.ports[found[0]], text)

    def path(self, name):
        return self.scratch / self.environment["PWD"] / name

    def launch(self, script):
        # A file, since a pipe would wait for whatever the script leaves in the background.
        output = self.scratch / f"output-{len(self.shells)}"
        with output.open("wb") as sink:
            self.shells.append(subprocess.Popen(
                ["bash", "-e", "-o", "pipefail", "-c", script], cwd=self.path("."),
                env=self.environment, stdin=subprocess.DEVNULL, stdout=sink, stderr=sink,
                start_new_session=True))
        return self.shells[-1], output

    def run(self, script):
        """Gives the status and the output. `cd` and `export` hold for the next script."""
        kept = self.scratch / "environment"
        shell, output = self.launch(f"trap 'env -0 >\"{kept}\"' EXIT\n{script}")
        try:
            status = shell.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            raise Fault(f"it never ended: {script}\n{output.read_text()}") from None
        self.environment = dict(each.split("=", 1) for each in kept.read_text().split("\0")[:-1])
        return status, output.read_text()

    def must_run(self, script):
        status, output = self.run(script)
        if status != 0:
            raise Fault(f"status {status} from: {script}\n{output}")
        return output

    def start_server(self, command):
        self.server, self.log = self.launch(f"exec {command} --set web.port={self.ports['7420']}")
        self.log_lines_read = 0
        self.await_log(re.compile(r".* is running: .*\n"))
        self.log_lines_read = 0

    def await_log(self, pattern):
        """Waits for a line of the server's log, later than the last that was awaited."""
        def look():
            lines = self.log.read_text().splitlines()
            for number in range(self.log_lines_read, len(lines)):
                if pattern.fullmatch(" ".join(lines[number].split()[1:]) + "\n"):  # less its time
                    self.log_lines_read = number + 1
                    return
            raise Fault(f"the log lacks {pattern.pattern}\n" + "\n".join(lines))

        eventually(look)

    def type(self, command):
        """A line at the server's prompt. `ctl` prints what the console would."""
        if not self.server:
            raise Fault("no `$ wildkin run` has started a server for this prompt")
        result = self.run(f"wildkin ctl --set web.port={self.ports['7420']} "
                          + shlex.join(shlex.split(command)))
        if command == "stop":
            status, self.server = self.server.wait(PATIENCE), None
            if status != 0:
                raise Fault(f"the server ended with status {status}\n{self.log.read_text()}")
        return result

    def close(self):
        for shell in self.shells:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)
            shell.wait()
