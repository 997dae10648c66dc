"""Runs `endlore serve` on a free port of the loopback."""
import collections
import http.client
import json
import socket
import subprocess
import urllib.parse

from support.product import ENDLORE

Answer = collections.namedtuple("Answer", "status text headers")


class Server:
    def __init__(self, *arguments, program=ENDLORE, env=None):
        words = [program, "serve", "--port", 0, "--json", *arguments]
        self.process = subprocess.Popen(
            list(map(str, words)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=env
        )
        self.announced = json.loads(self.process.stdout.readline())
        self.port = self.announced["port"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate()

    def get(self, path, headers=None, method="GET", body=None, **query):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)
        address = f"{path}?{urllib.parse.urlencode(query)}" if query else path
        connection.request(method, address, body, headers or {})
        response = connection.getresponse()
        answer = Answer(response.status, response.read().decode(errors="replace"), response.headers)
        connection.close()
        return answer

    def json(self, path, **query):
        """Waits for a solve, as the page does."""
        while (answer := self.get(path, **query)).status == 202:
            pass
        if answer.status != 200:
            raise AssertionError(f"{path} {query} gave {answer.status}: {answer.text}")
        return json.loads(answer.text)

    def status_for(self, request):
        """The status of the answer to raw bytes."""
        with socket.create_connection(("127.0.0.1", self.port), timeout=60) as connection:
            connection.sendall(request)
            return int(connection.makefile("rb").readline().split()[1])
