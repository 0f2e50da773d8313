"""Debian's Chromium and Firefox behind one small class. Both speak WebDriver BiDi, so one set of tests serves both."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect

CONTROL, LEFT, RIGHT, HOME, END = "\ue009", "\ue012", "\ue014", "\ue011", "\ue010"
CHROMIUM_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]
FIREFOX_SETTINGS = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "general.smoothScroll": False,
    "ui.useOverlayScrollbars": 1,
}


@contextmanager
def launch(name, folder):
    """`name` is "chromium" or "firefox", and `folder` is an empty one for its profile."""
    if name == "firefox":
        settings = [f'user_pref("{key}", {json.dumps(value)});\n' for key, value in FIREFOX_SETTINGS.items()]
        (folder / "user.js").write_text("".join(settings))
        command = ["firefox-esr", "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", "0"]
        capabilities = {}
    else:
        command = ["chromedriver", "--port=0"]
        flags = [*CHROMIUM_FLAGS, "--hide-scrollbars", f"--user-data-dir={folder / 'profile'}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")  # It does not start as root without this.
        capabilities = {"goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags}}
    log = folder / "log"
    with log.open("w") as output:
        environment = os.environ | {"HOME": str(folder)}
        process = subprocess.Popen(command, stdout=output, stderr=output, env=environment, start_new_session=True)
    try:
        announcement = r"(?:listening on ws://127.0.0.1:|successfully on port )(\d+)\D"
        port = until(lambda: re.search(announcement, log.read_text()))[1]
        with connect(f"ws://127.0.0.1:{port}/session", max_size=None, proxy=None, ping_interval=None) as socket:
            yield Tab(socket, capabilities)
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


class Tab:
    """Clicks and keys are real input events, at a place on the screen."""

    def __init__(self, socket, capabilities):
        self._socket = socket
        self._sent = 0
        self.events = []
        self.send("session.new", capabilities={"alwaysMatch": capabilities})
        self.context = self.send("browsingContext.create", type="tab")["context"]
        watched = ["log.entryAdded", "browsingContext.userPromptOpened", "network.beforeRequestSent"]
        self.send("session.subscribe", events=watched, contexts=[self.context])

    def send(self, method, **parameters):
        self._sent += 1
        self._socket.send(json.dumps({"id": self._sent, "method": method, "params": parameters}))
        while (message := json.loads(self._socket.recv(timeout=60))).get("id") != self._sent:
            self.events.append(message)
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url, width, height):
        self.send("browsingContext.setViewport", context=self.context, viewport={"width": width, "height": height})
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def back(self):
        self.send("browsingContext.traverseHistory", context=self.context, delta=-1)

    def value(self, expression):
        """`$` finds the first element for a selector, and `$$` all of them."""
        finders = "const $ = s => document.querySelector(s), $$ = s => [...document.querySelectorAll(s)];"
        script = f"(() => {{ {finders} return JSON.stringify(({expression}) ?? null); }})()"
        answer = self.send("script.evaluate", expression=script, target={"context": self.context}, awaitPromise=False)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def text(self, selector):
        return self.value(f"$({selector!r}).textContent")

    def box(self, selector):
        return self.value(f"$({selector!r}).getBoundingClientRect()")

    def click(self, selector):
        self.value(f"$({selector!r}).scrollIntoView({{block: 'center'}})")
        box = self.value(f"$({selector!r}).getClientRects()[0]")
        place = {"x": round(box["x"] + box["width"] / 2), "y": round(box["y"] + box["height"] / 2)}
        moves = [{"type": "pointerMove", **place}, *({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up"))]
        self._act("pointer", moves)

    def press(self, *keys):
        """The keys together."""
        down = [{"type": "keyDown", "value": key} for key in keys]
        self._act("key", down + [{"type": "keyUp", "value": key} for key in reversed(keys)])

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])
