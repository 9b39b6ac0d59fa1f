import csv
import io

from scorekeeper.files.spreadsheet import sheet_csv
from scorekeeper.game.game import start
from scorekeeper.game.sheet import replay
from scorekeeper.rules.house import Agreement
from scorekeeper.rules.scoring import SCORINGS
from tests.playing import bid, hand


def test_the_csv_has_a_row_for_each_hand_with_names_as_text_and_losses_as_numbers():
    game = start(['Zoë, "Z"', "=1+1"], Agreement(scoring=SCORINGS["lose-bid"]))
    content = sheet_csv(replay(bid(hand(game, [1, 1], [1, 0]), 2)))
    assert content.startswith(b"\xef\xbb\xbf")
    header, first, second = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert header[:6] == ["Hand", "Cards", "Dealer", "Trump", 'Zoë, "Z" bid', 'Zoë, "Z" took']
    assert header[-1] == "'=1+1 total"
    assert first == ["1", "1", "'=1+1", "", "1", "1", "11", "11", "1", "0", "-1", "-1"]
    assert second == ["2", "2", 'Zoë, "Z"', "", "", "", "", "", "2", "", "", ""]
