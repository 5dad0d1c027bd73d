"""Headless Chromium, driven over the DevTools pipe, so that it opens no port."""

import base64
import json
import os
import select
import shutil
import subprocess
import sys

from support.processes import PATIENCE

# Disabling its own pages saves CPU time. --single-process would too, but has crashed as it started.
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --disable-extensions --hide-scrollbars
--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI
--remote-debugging-pipe""".split()  # noqa: SIM905


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return None if sys.platform == "win32" else next(filter(None, map(shutil.which, names)), None)


class Browser:
    def __init__(self, profile):
        flags = [*FLAGS, f"--user-data-dir={profile}", "--host-resolver-rules=MAP * ~NOTFOUND"]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)  # it will not start as root without
        # It reads descriptor 3 and writes descriptor 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 <&- >&2', "sh", find_chromium(), *flags]
        self._process = subprocess.Popen(
            [*command, "--no-startup-window"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        )
        self._unread, self._calls, self._session = b"", 0, {}
        self.events = []  # since the page was opened
        try:
            target = self.call("Target.createTarget", url="about:blank")
            self._session = self.call("Target.attachToTarget", **target, flatten=True)
            for domain in ("Page", "Runtime", "Log", "Network"):
                self.call(f"{domain}.enable")
        except BaseException:
            self.close()  # or its open pipes would fail whichever test came next
            raise

    def _message(self):
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], PATIENCE)[0], "Chromium is silent"
            data = self._process.stdout.read(2**20)
            assert data, "Chromium has ended"
            self._unread += data
        text, _, self._unread = self._unread.partition(b"\0")
        if "method" in (message := json.loads(text)):
            self.events.append(message)
        return message

    def call(self, method, **params):
        self._calls += 1
        request = {"id": self._calls, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(request).encode() + b"\0")
        while (message := self._message()).get("id") != self._calls:
            pass
        assert "error" not in message, message
        return message["result"]

    def show_as(self, width=1280, height=800, scheme="light"):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        feature = {"name": "prefers-color-scheme", "value": scheme}
        self.call("Emulation.setEmulatedMedia", features=[feature])

    def open(self, path):
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        while not self.seen("Page.loadEventFired"):
            self._message()

    def seen(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    @property
    def complaints(self):
        """Exceptions, and whatever the page's policy had to block."""
        return self.seen("Runtime.exceptionThrown") + self.seen("Log.entryAdded")

    def run(self, script):
        reply = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def text(self, selector):
        return self.run(f"document.querySelector({json.dumps(selector)}).innerText")

    def press(self, *keys):
        for key in keys:
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key)

    def screenshot(self, path):
        size = self.call("Page.getLayoutMetrics")["cssContentSize"]
        whole = {"clip": {**size, "scale": 1}, "captureBeyondViewport": True}
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot", **whole)["data"]))

    def close(self):
        self._process.stdin.close()  # at which it ends
        try:
            self._process.wait(PATIENCE)
        finally:
            self._process.kill()
            self._process.stdout.close()
