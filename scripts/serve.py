"""Serves a built page on loopback, with flags: python3 scripts/serve.py PAGE.html [ARGUMENT...]. ./dev run --web uses it.

It serves the page's own files, and those that the arguments name for reading, and nothing else.
"""

import http.server
import json
import mimetypes
import os
import re
import sys
import threading
import webbrowser
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

READING_FLAGS = {"--replay", "--load", "--input"}
SCENE_SUFFIXES = {".glb", ".gltf", ".save"}


def pairs_of(words):
    """Each flag with its value, if it has one, and each other word with an empty flag."""
    words = list(words)
    while words:
        word = words.pop(0)
        flag, equals, value = word.partition("=")
        if not word.startswith("--"):
            yield "", word
        elif equals or not words or words[0].startswith("--"):
            yield flag, value
        elif flag not in READING_FLAGS | {"--save"} and Path(words[0]).suffix in SCENE_SUFFIXES and Path(words[0]).is_file():
            yield flag, ""
        else:
            yield flag, words.pop(0)


def parts_of(file):
    """The buffers and images that a .gltf file names in its own folder. The program says what is wrong with a bad one."""
    try:
        model = json.loads(file.read_bytes()) if file.suffix.lower() == ".gltf" else {}
        names = [unquote(part.get("uri", "")) for part in model.get("buffers", []) + model.get("images", [])]
        return [name for name in names if not re.search(r"^\w+:|^/|\.\.", name) and (file.parent / name).is_file()]
    except (OSError, ValueError, AttributeError, TypeError):
        return []


def plan(page, words):
    """The page's address after the host, and the file for each path."""
    files = {f"/{path.name}": path for path in map(page.with_suffix, [".html", ".js", ".wasm", ".data"])}
    query = []
    for flag, value in pairs_of(words):
        if (flag in READING_FLAGS and value) or (not flag and Path(value).suffix):
            served = f"files/{len(files)}/{Path(value).name}"
            files |= {f"/files/{len(files)}/{name}": Path(value).parent / name for name in [Path(value).name, *parts_of(Path(value))]}
            value = served
        query.append(quote(flag[2:]) + (f"={quote(value)}" if value else ""))
    return f"/{page.name}" + (f"?{'&'.join(query)}" if query else ""), files


def serve(address, files):
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            path = unquote(urlsplit(self.path).path)
            if path == "/":
                return self.answer(302, {"Location": address})
            if path not in files or not files[path].is_file():
                return self.send_error(404)
            kind = "application/wasm" if path.endswith(".wasm") else mimetypes.guess_type(path)[0]
            self.answer(200, {"Content-Type": kind or "application/octet-stream"}, files[path].read_bytes())

        def answer(self, status, headers, body=b""):
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(body), "Cache-Control": "no-store"}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    return http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)


def main(page, *words):
    address, files = plan(Path(page), words)
    for path, file in files.items():
        if path.startswith("/files/") and not file.is_file():
            sys.exit(f"dev: {file}: there is no such file")
    with serve(address, files) as server:
        url = f"http://127.0.0.1:{server.server_port}{address}"
        print(f"Serving {url} until Ctrl+C", flush=True)
        if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        try:
            server.serve_forever()
        except KeyboardInterrupt:
            pass


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 1 else sys.exit(__doc__)
