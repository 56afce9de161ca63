"""A player who talks to the server as the page does."""

from itertools import count

KEYS = count()


class Player:
    def __init__(self, client):
        self.client, self.game = client, None

    def post(self, call, **body):
        return self.client.post(f"/api/{call}", json=body)

    def call(self, call, **body):
        response = self.post(call, **body)
        assert response.status_code == 200, response.text
        return response.json()

    def start(self, name="ballroom", kind="fight", **choices):
        self.call("front")
        self.game = self.call("start", kind=kind, name=name, **{"seed": 15} | choices)
        return self.game

    def line(self, text):
        return {
            "game": self.game["id"],
            "version": self.game["version"],
            "key": str(next(KEYS)),
            "text": text,
        }

    def say(self, text):
        self.game = self.call("play", **self.line(text))
        return self.game

    def ask(self, call, **body):
        return self.call(call, game=self.game["id"], **body)

    def played(self):
        """The lines in the game's log."""
        rows = self.ask("transcript")["markdown"].splitlines()
        return [row.strip(">* ") for row in rows if row.startswith(">")]


def of_kind(reply, kind):
    return [block for block in reply["blocks"] if block["kind"] == kind]
