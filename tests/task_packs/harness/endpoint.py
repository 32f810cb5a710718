"""An OpenAI-compatible server on loopback that follows a script."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = {"prompt_tokens": 100, "completion_tokens": 20}


@dataclass
class Raw:
    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    stalls: bool = False
    """It never finishes; a body is sent again and again."""


def says(text, finish="stop", usage=USAGE, **message):
    content = text if text is None or isinstance(text, str) else json.dumps(text)
    choice = {
        "index": 0,
        "finish_reason": finish,
        "message": {"role": "assistant", "content": content, **message},
    }
    return Raw(
        {"id": "c", "object": "chat.completion", "model": "m-2027", "choices": [choice], "usage": usage}
    )


def calls(name, arguments, **more):
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    call = {"id": "call_a", "type": "function", "function": {"name": name, "arguments": text}}
    return says(None, "tool_calls", tool_calls=[call], **more)


def fails(status, message="no", headers=None, **error):
    return Raw({"error": {"message": message, **error}}, status, headers or {"retry-after-ms": "1"})


class Endpoint(ThreadingHTTPServer):
    """Replies from `script` in turn; the last is repeated. A function there is given the request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.script, self.requests, self.headers = [], [], []
        self.released, self.lock = threading.Event(), threading.Lock()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        with server.lock:
            server.requests.append(request)
            server.headers.append({name.lower(): value for name, value in self.headers.items()})
            reply = server.script.pop(0) if len(server.script) > 1 else server.script[0]
        reply = reply(request) if callable(reply) else reply
        if self.path != ("/v1/responses" if "input" in request else "/v1/chat/completions"):
            reply = fails(404)
        if reply.stalls:
            with suppress(OSError):
                self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" if reply.body else b"")
                while not server.released.wait(0.02):
                    self.wfile.write(reply.body)
            return
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        usual = {"content-type": "application/json", "content-length": str(len(body))}
        for name, value in (usual | reply.headers).items():
            self.send_header(name, value)
        with suppress(OSError):
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with Endpoint() as server:
        threading.Thread(target=server.serve_forever, args=(0.005,)).start()
        try:
            yield server
        finally:
            server.released.set()
            server.shutdown()
