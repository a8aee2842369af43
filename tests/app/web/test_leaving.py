import socket
from urllib.parse import urlsplit

from tests.serving import Server


def test_a_browser_that_leaves_halfway_through_a_form_is_no_error(tmp_path):
    with Server(tmp_path / "data") as server:
        address = urlsplit(server.url)
        head = (
            f"POST /workshop/negica/0/deck HTTP/1.1\r\nHost: {address.netloc}\r\nExpect: 100-continue\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 99\r\n\r\n"
        )
        with socket.create_connection((address.hostname, address.port), 10) as browser:
            browser.sendall(head.encode())
            assert b"100 Continue" in browser.recv(1000)
        assert server.http.get("/").status_code == 200
        assert "ClientDisconnect" not in server.output
