"""An editor's side of the Language Server Protocol, for the tests and the benchmark."""

import json
import queue
import subprocess
import threading

PATIENCE = 120


class Client:
    def __init__(self, program, *arguments, options=None, environment=None):
        self.process = subprocess.Popen([program, "lsp", *arguments], stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE, env=environment)
        self.messages = queue.Queue()
        self.unread = []
        self.count = 0
        threading.Thread(target=self.read, daemon=True).start()
        self.ask("initialize", {"capabilities": {}, "initializationOptions": options})
        self.tell("initialized", {})

    def read(self):
        while header := self.process.stdout.readline():
            self.process.stdout.readline()
            self.messages.put(json.loads(self.process.stdout.read(int(header.split(b":")[1]))))
        self.messages.put(None)

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, body):
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def tell(self, method, params, **more):
        message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
        self.send(json.dumps(message, ensure_ascii=False).encode())

    def wait_for(self, wanted):
        while not (found := [message for message in self.unread if wanted(message)]):
            self.unread.append(self.messages.get(timeout=PATIENCE))
            assert self.unread[-1] is not None, "the server has ended"
        self.unread.remove(found[0])
        return found[0]

    def ask(self, method, params):
        self.count += 1
        self.tell(method, params, id=self.count)
        reply = self.wait_for(lambda message: message.get("id") == self.count)
        return reply["result"] if "result" in reply else reply

    def diagnostics(self, path, version=None):
        def fits(message):
            params = message.get("params", {})
            return params.get("uri") == path.as_uri() and params.get("version") == version
        return self.wait_for(fits)["params"]["diagnostics"]

    def open(self, path, text):
        self.count += 1
        self.tell("textDocument/didOpen", {"textDocument": {
            "uri": path.as_uri(), "languageId": "json", "version": self.count, "text": text}})
        return self.diagnostics(path, self.count)

    def change(self, path, **change):
        self.count += 1
        self.tell("textDocument/didChange", {
            "textDocument": {"uri": path.as_uri(), "version": self.count}, "contentChanges": [change]})
        return self.diagnostics(path, self.count)

    def close(self):
        assert self.ask("shutdown", None) is None
        self.tell("exit", None)
        assert self.process.wait(PATIENCE) == 0


def position(text, offset):
    line = text.count("\n", 0, offset)
    before = text[text.rfind("\n", 0, offset) + 1:offset]
    return {"line": line, "character": len(before.encode("utf-16-le")) // 2}
