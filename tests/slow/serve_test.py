"""The server's limit of ten seconds."""
import socket
import time

from support.product import ProductTest
from support.server import Server


class SlowClientTest(ProductTest):
    def test_a_request_that_trickles_in_is_cut_off(self):
        with Server() as server, socket.create_connection(("127.0.0.1", server.port)) as connection:
            connection.sendall(b"GET /internal/books HTTP/1.1\r\nHost: localhost\r\n")
            with self.assertRaises(ConnectionError):
                for _ in range(14):
                    time.sleep(1)
                    connection.sendall(b"A: b\r\n")
