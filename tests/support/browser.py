"""Headless Chromium and Firefox, both driven by the W3C's WebDriver BiDi, on loopback.

Playwright cannot drive Debian's Firefox, and Selenium needs a geckodriver that Debian lacks.
"""

import base64
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress

from websockets.sync.client import connect

from support.processes import PATIENCE

BROWSERS = {"chromium": "chromedriver", "firefox": "firefox-esr"}  # and the program that each needs
KEYS = {
    "Tab": "\ue004",
    "Enter": "\ue007",
    "Escape": "\ue00c",
    "End": "\ue010",
    "Home": "\ue011",
    "Left": "\ue012",
    "Right": "\ue014",
}

# Disabling its own pages saves CPU time.
_CHROMIUM_FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-sync
--disable-background-networking --disable-component-update --disable-extensions --no-proxy-server
--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI""".split()  # noqa: SIM905
_FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.startup.page": 0,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}


def is_installed(name):
    return sys.platform != "win32" and bool(shutil.which(BROWSERS[name]))


def _chromium(profile, dark, still):
    flags = [*_CHROMIUM_FLAGS, f"--user-data-dir={profile}"]
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND"]
    flags += ["--no-sandbox"] * (os.geteuid() == 0)  # it will not start as root without
    flags += ["--force-dark-mode"] * dark + ["--force-prefers-reduced-motion"] * still
    options = {"goog:chromeOptions": {"args": flags}}
    return ["chromedriver", "--port=0"], r"successfully on port (\d+)", options


def _firefox(profile, dark, still):
    wanted = {"ui.systemUsesDarkTheme": int(dark), "ui.prefersReducedMotion": int(still)}
    lines = [
        f"user_pref({json.dumps(name)}, {json.dumps(value)});"
        for name, value in (_FIREFOX_PREFERENCES | wanted).items()
    ]
    (profile / "user.js").write_text("\n".join(lines))
    command = ["firefox-esr", "--headless", "--no-remote", "--profile", profile]
    return [*command, "--remote-debugging-port=0"], r"listening on ws://127.0.0.1:(\d+)", {}


def _end(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)  # the group is its own
    process.wait()


@contextmanager
def started(name, folder, *, dark=False, still=False):
    """`still` asks for reduced motion."""
    profile, said = folder / f"{name}-profile", folder / f"{name}.log"
    profile.mkdir(parents=True)
    command, ready, wanted = {"chromium": _chromium, "firefox": _firefox}[name](
        profile, dark, still
    )
    own = {"HOME": str(folder)}
    with ExitStack() as stack:
        log = stack.enter_context(said.open("wb"))
        process = subprocess.Popen(
            command, stdout=log, stderr=log, env=os.environ | own, start_new_session=True
        )
        stack.callback(_end, process)
        deadline = time.monotonic() + PATIENCE
        while not (port := re.search(ready, said.read_text(errors="replace"))):
            assert process.poll() is None, said.read_text(errors="replace")
            assert time.monotonic() < deadline, f"{name} is silent"
            time.sleep(0.05)
        address = f"ws://127.0.0.1:{port[1]}/session"
        patient = {"open_timeout": PATIENCE, "ping_interval": None, "close_timeout": 0.1}
        socket = stack.enter_context(connect(address, proxy=None, max_size=None, **patient))
        browser = Browser(socket, wanted)
        yield browser
        if name == "chromium":  # or its driver leaves a folder behind
            browser.call("session.end")


class Browser:
    def __init__(self, socket, capabilities):
        self._socket, self._calls = socket, 0
        self._events = []  # since the page was opened
        self.call("session.new", capabilities={"alwaysMatch": capabilities})
        self._tab = {"context": self.call("browsingContext.create", type="tab")["context"]}
        self.call("session.subscribe", events=["log.entryAdded", "network.beforeRequestSent"])
        # A page's own policy reports what it blocks to no log that both browsers share.
        report = "addEventListener('securitypolicyviolation', (e) => console.error(e.blockedURI))"
        self.call("script.addPreloadScript", functionDeclaration=f"() => {report}")

    def call(self, method, **params):
        self._calls += 1
        self._socket.send(json.dumps({"id": self._calls, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE))).get("id") != self._calls:
            self._events.append(message)
        assert message["type"] == "success", message
        return message["result"]

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self.call("browsingContext.setViewport", **self._tab, viewport=size)

    def open(self, path, fragment=""):
        self._events.clear()
        url = path.as_uri() + fragment
        self.call("browsingContext.navigate", **self._tab, url=url, wait="complete")
        # Firefox may answer while the last page is still there, if that changes its fragment.
        is_here = f"location.href.startsWith({json.dumps(path.as_uri())})"
        self.wait_for(f"{is_here} && document.readyState === 'complete'")

    def reload(self):
        self.call("browsingContext.reload", **self._tab, wait="complete")

    def _seen(self, method):
        return [event["params"] for event in self._events if event["method"] == method]

    @property
    def complaints(self):
        """Exceptions, and whatever the page's policy had to block."""
        return [entry["text"] for entry in self._seen("log.entryAdded")]

    @property
    def requests(self):
        return [each["request"]["url"] for each in self._seen("network.beforeRequestSent")]

    def run(self, script):
        """An expression's value, once it is settled."""
        expression = f"(async () => JSON.stringify((await ({script})) ?? null))()"
        reply = self.call(
            "script.evaluate", expression=expression, target=self._tab, awaitPromise=True
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def wait_for(self, script):
        deadline = time.monotonic() + PATIENCE
        while not self.run(script):
            assert time.monotonic() < deadline, script
            time.sleep(0.03)

    def text(self, selector):
        return self.run(f"document.querySelector({json.dumps(selector)}).innerText")

    def _perform(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.call("input.performActions", **self._tab, actions=[source])

    def press(self, *keys):
        strokes = [(way, KEYS.get(key, key)) for key in keys for way in ("keyDown", "keyUp")]
        self._perform("key", [{"type": way, "value": key} for way, key in strokes])

    def click(self, selector, across=0.5):
        """With the pointer, so that whatever covers the element gets the click instead."""
        x, y = self.run(f"""(() => {{
          const node = document.querySelector({json.dumps(selector)});
          node.scrollIntoView({{ block: "nearest" }});
          const box = node.getClientRects()[0];
          return [box.left + box.width * {across}, box.top + box.height / 2].map(Math.round);
        }})()""")
        presses = [{"type": way, "button": 0} for way in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses])

    def screenshot(self, path, origin="viewport"):
        shot = self.call("browsingContext.captureScreenshot", **self._tab, origin=origin)
        path.write_bytes(base64.b64decode(shot["data"]))
