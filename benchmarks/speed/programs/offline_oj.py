"""Starts online-judge-tools without its check for updates, and stops it if it reaches for the network all the same."""

import importlib
import os
import sys

NETWORK_EVENTS = {"socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto", "socket.sendmsg"}


def refuse_network(event: str, arguments: tuple[object, ...]) -> None:
    if event in NETWORK_EVENTS:
        print(f"stopped before {event}", flush=True)
        os._exit(3)


sys.addaudithook(refuse_network)
# Its `main` asks this function whether the installed version is the latest.
vars(importlib.import_module("onlinejudge_command.update_checking"))["run"] = lambda: True
importlib.import_module("onlinejudge_command.main").main()
