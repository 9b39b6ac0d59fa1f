"""What a phone's script sends, for the tests of the routes that serve it."""

ADDRESS = "/games/" + "a" * 22
STARTED_AT = 1_700_000_000_000
START = {
    "id": "i" * 22,
    "players": ["Ann", "Ben", "Cat"],
    "first_dealer": 2,
    "rules": {"schedule": [3, 3]},
    "agreement": {"schedule": [3, 3]},
    "date": "2023-11-14",
    "started_at": STARTED_AT,
}


def bid(player, number=1, at=STARTED_AT):
    return {"kind": "bid", "hand": 1, "player": player, "bid": number, "at": at}


def post(phone, address=ADDRESS, **options):
    token = phone.client.get("/token.json").json["csrf_token"]
    return phone.client.post(f"{address}/entries", headers={"X-CSRFToken": token}, **options)


def send(phone, *entries, address=ADDRESS, follows=0, **more):
    return post(phone, address, json={"follows": follows, "entries": entries, **more})


def start(phone, *entries, **rules):
    """Send a game that was started with no connection."""
    phone.address = ADDRESS
    return send(phone, *entries, start=START | {"rules": START["rules"] | rules})


def log(phone, address=ADDRESS):
    return phone.client.get(f"{address}/entries.json").json["game"]["entries"]
