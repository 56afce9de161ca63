"""Installs the game in the ways that people do, each in a clean environment, and plays it.

python3 .ci/installs.py [wheel] [git] [oldest]
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = "Scripts" if os.name == "nt" else "bin"


def run(*command: object, cwd: Path, typed: str = "") -> str:
    env = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    env |= {"ARENA_HOME": str(cwd / "home"), "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, env=env, input=typed, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"{' '.join(words)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def environment(scratch: Path) -> Path:
    venv.create(scratch / "venv", with_pip=True)
    return scratch / "venv" / PROGRAMS


def pip(programs: Path, *arguments: object) -> None:
    subprocess.run([programs / "python", "-m", "pip", "-q", *map(str, arguments)], check=True)


def play(programs: Path, scratch: Path) -> None:
    """From a folder that holds none of the source, in a locale that is not UTF-8."""

    def expect(event: str, *arguments: str, typed: str = "", **fields: str) -> None:
        lines = run(programs / "arena", *arguments, "--json", cwd=scratch, typed=typed).splitlines()
        wanted = {"event": event, **fields}.items()
        if not any(wanted <= json.loads(line).items() for line in lines):
            sys.exit(f"arena {' '.join(arguments)} gave no {dict(wanted)}")

    expect("end", "play", "--auto", "--seed", "1")
    expect("end", "learn", "first", "--auto", outcome="passed")
    expect("attack", "play", "ballroom", "--seed", "1", typed="kick grell\n", target="grell")
    expect("undo", "resume", typed="undo\n")
    run(programs / "arena", "play", "--auto", "--seed", "1", cwd=scratch)


def serve(programs: Path, scratch: Path) -> None:
    """The page's files are in the package."""
    command = [programs / "arena", "serve", "--no-browser", "--port", "0", "--json"]
    env = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    with subprocess.Popen(command, cwd=scratch, env=env, stdout=subprocess.PIPE) as server:
        try:
            address = json.loads(server.stdout.readline())["url"]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for name in ("", "js/main.js", "css/base.css"):
                direct.open(address + name, timeout=60).close()
        finally:
            server.kill()


def wheel(scratch: Path) -> None:
    programs = environment(scratch)
    pip(programs, "wheel", "--no-deps", "--wheel-dir", scratch / "dist", ROOT)
    pip(programs, "install", built := next((scratch / "dist").glob("*.whl")))
    play(programs, scratch)
    pip(programs, "install", f"{built}[web]")
    serve(programs, scratch)


def git(scratch: Path) -> None:
    """What is committed, and so without any file that was never added."""
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        print("  skipped: this needs git and a clone")
        return
    programs = environment(scratch)
    commit = run("git", "-C", ROOT, "rev-parse", "HEAD", cwd=scratch).strip()
    pip(programs, "install", f"git+{ROOT.as_uri()}@{commit}")
    play(programs, scratch)


def oldest(scratch: Path) -> None:
    """The tests, with each of the game's dependencies at its lower bound."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    programs = environment(scratch)
    needed = (*project["dependencies"], *project["optional-dependencies"]["web"])
    pins = [dependency.replace(">=", "==") for dependency in needed]
    pip(programs, "install", *pins, "-e", f"{ROOT}[test]")
    subprocess.run([programs / "python", "-m", "pytest"], cwd=ROOT, check=True)


if __name__ == "__main__":
    ways = {way.__name__: way for way in (wheel, git, oldest)}
    for name in sys.argv[1:] or ways:
        print(f"Installing: {name}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            ways[name](Path(folder))
