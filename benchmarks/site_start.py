"""The static site's size, and its time to a first conversion in Chromium with nothing cached.

python -m benchmarks.site_start BUILT_SITE
"""

import argparse
import gzip
import shutil
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

_LINK = Path(__file__).parents[1] / "fixtures/tour/sudokupad.txt"
_RUNS = 5


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: object) -> None:
        pass


def _cpu_seconds(browser: Browser) -> float:
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return float(sum(process["cpuTime"] for process in processes))


def _first_conversion(browser: Browser, address: str) -> tuple[float, float]:
    """Seconds on the clock, and of CPU in all the browser's processes."""
    page = browser.new_page()
    cpu, start = _cpu_seconds(browser), time.monotonic()
    page.goto(address)
    page.get_by_label("Puzzle link").fill(_LINK.read_text("utf-8"))
    page.get_by_label("Open in Penpa+").wait_for(timeout=120_000)
    return time.monotonic() - start, _cpu_seconds(browser) - cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("site", type=Path, help="a folder that scripts/build_site.py built")
    site = parser.parse_args().site
    if not (site / "index.html").is_file():
        parser.error(f"{site} holds no built site")
    size = sum(len(gzip.compress(path.read_bytes())) for path in site.rglob("*") if path.is_file())
    print(f"{size / 1e6:.1f} MB gzipped")
    files = partial(_QuietFiles, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        runs = []
        for _ in range(_RUNS):
            with playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser:
                runs.append(_first_conversion(browser, f"http://127.0.0.1:{server.server_port}/"))
        server.shutdown()
    wall, cpu = map(median, zip(*runs, strict=True))
    print(f"First conversion after {wall:.1f} s and {cpu:.1f} s of CPU, the medians of {_RUNS} runs")


if __name__ == "__main__":
    main()
