"""Becomes the sitecustomize of a test's server and kernels, and notes any use of the network."""

import sys
from pathlib import Path

LOOPBACK = {"127.0.0.1", "::1", "localhost", None}


def _note(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in LOOPBACK:
        with Path(__file__).with_name("outside.log").open("a") as log:
            print(host, file=log)


sys.addaudithook(_note)
