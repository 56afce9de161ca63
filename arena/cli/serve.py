"""`arena serve`: the game in a browser."""

import argparse
import gc
import ipaddress
import socket
import threading
import webbrowser
from contextlib import suppress
from importlib.util import find_spec

from arena.cli import BAD_CALL, BAD_FILE
from arena.ui.streams import OutputError, complain, print_json
from arena.ui.web.limits import Limits

OWN_MACHINE = "127.0.0.1"
EVERY_ADDRESS = {"0.0.0.0": OWN_MACHINE, "::": "::1"}  # each with the way to it from here
WARM = "The fights are loaded, and ready for a crowd."
NO_ENCODER = "The game reads your words better once `arena setup` has fetched its small language model."
NEEDS_EXTRA = 'arena serve: this needs the `web` extra. In the game\'s folder, run: pip install ".[web]"'


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, metavar="N", help="default: 8642, or any free one; 0 is any")
    parser.add_argument("--host", metavar="H", help=f"default: {OWN_MACHINE}, or with --public every address")
    parser.add_argument("--public", action="store_true", help="for a group: each visitor has their own games")
    parser.add_argument(
        "--visitors", type=int, default=Limits.visitors, metavar="N", help="the most that --public admits"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the page")


def run(args: argparse.Namespace) -> int:
    host = (args.host or ("0.0.0.0" if args.public else OWN_MACHINE)).lower().strip("[]")
    if objection := _objection(host, args):
        complain(f"arena serve: {objection}")
        return BAD_CALL
    if not (find_spec("starlette") and find_spec("uvicorn")):
        complain(NEEDS_EXTRA)
        return BAD_FILE
    from ai import reader
    from ai.reader import pretrained
    from arena.loading.files import home
    from arena.ui.web import app, guard, server

    try:
        listener = server.listen(host, args.port)
    except (OSError, TypeError) as error:  # the second is for a name that cannot be encoded
        complain(f"arena serve: cannot listen on {host}: {error}. Try another --port or --host.")
        return BAD_FILE
    with listener, suppress(KeyboardInterrupt):
        name = EVERY_ADDRESS.get(host, host)
        name, port = f"[{name}]" if ":" in name else name, listener.getsockname()[1]
        address = f"http://{name}:{port}/"
        _announce(
            address, f"http://{socket.gethostname()}:{port}/" if host in EVERY_ADDRESS else address, args
        )
        if not args.no_browser:  # a browser that lives in the terminal does not return
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        limits, hosts = Limits(visitors=args.visitors), (*guard.LOOPBACK, name)
        reader.warm_up()
        if notice := NO_ENCODER if pretrained.is_wanted() else pretrained.notice():
            complain(notice)
        if args.public:
            threading.Thread(target=_prepare_for_a_group, args=(args,), daemon=True).start()
        gc.freeze()  # no collection need search all that has been loaded
        server.run(app.create(home(), public=args.public, limits=limits, hosts=hosts), listener)
    return 0


def _prepare_for_a_group(args: argparse.Namespace) -> None:
    from arena.storage.profile import Profile
    from arena.ui.web import server

    server.warm_up(Profile.default())
    if not args.json:
        with suppress(OSError, OutputError):  # nobody need be reading any more
            print(WARM, flush=True)


def _objection(host: str, args: argparse.Namespace) -> str:
    if not 0 <= (args.port or 0) < 1 << 16:
        return "--port runs from 0 to 65535."
    if args.visitors < 1:
        return "--visitors must be 1 or more."
    if not (args.public or _is_loopback(host)):
        return (
            f"on {host}, other machines could open your own saves. Add --public, which keeps players apart."
        )
    return ""


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _announce(address: str, for_others: str, args: argparse.Namespace) -> None:
    if args.json:
        print_json({"event": "serving", "url": address, "public": args.public})
        return
    print(f"Villain Arena is at {address}")
    if args.public:
        print(f"Give your group {for_others} and each of up to {args.visitors} will have their own games.")
    print("Ctrl-C stops it.", flush=True)
