// House rules as the sentences under a spreadsheet. It mirrors summary() in wording/house_rules.py.

import { fullScoring } from "../engine/rules.js";
import { outline, trumpName } from "../wording/entries.js";
import { _, ngettext } from "../wording/language.js";
import { scoringSentences } from "./scorings.js";

const ONE_DECK = 52;

/** The basics, and whatever differs from the classic game. @param {Rules} rules */
export function summary(rules) {
  return [
    handsSentence(rules.schedule),
    ...scoringSentences(fullScoring(rules)),
    ...(rules.streak ? streakSentences(rules.streak) : []),
    hookSentence(rules),
    rules.deck !== ONE_DECK && deckSentence(rules.deck),
    ...unusual(rules),
  ].filter(Boolean);
}

/** @param {Rules} rules */
function unusual({
  bidding,
  zeros_in_a_row,
  blind_one_card,
  trump,
  full_deck_trump,
  lead,
  must_trump,
  noting,
  target,
  tie,
}) {
  return [
    bidding === "dealer-first" && _("The dealer bids first."),
    bidding === "together" && _("Everybody bids at once, with fingers on a count of three."),
    zeros_in_a_row !== null && zerosSentence(zeros_in_a_row),
    blind_one_card && _("With one card, hold it to your forehead unseen."),
    trump !== "turned" && trumpSentence([trump].flat()),
    trump === "turned" &&
      full_deck_trump === "noted" &&
      _("With no card left to turn, the dealer's last card or a cut gives the trump."),
    lead === "dealer" && _("The dealer leads."),
    lead === "highest-bid" && _("The first of the highest bidders leads."),
    must_trump && _("A player who can't follow suit must play a trump."),
    noting === "misses" && _("Only who missed is noted, and their tricks if the scoring needs them."),
    target !== null && _("The first to land on exactly {target} wins.", { target }),
    tie === "most-made" && _("Of equal totals, the one with more exact bids is placed higher."),
    tie === "play-on" && _("A tie for first is played off, until one player leads."),
  ];
}

/** @param {Streak} streak */
function streakSentences({ length, made, missed, from_cards: cards }) {
  const [making, missing] = [{ points: Math.abs(made) }, { points: Math.abs(missed) }];
  return [
    made > 0 &&
      ngettext("Making {n} bid in a row gains {points}.", "Making {n} bids in a row gains {points}.", length, making),
    made < 0 &&
      ngettext("Making {n} bid in a row loses {points}.", "Making {n} bids in a row loses {points}.", length, making),
    missed > 0 &&
      ngettext(
        "Missing {n} bid in a row gains {points}.",
        "Missing {n} bids in a row gains {points}.",
        length,
        missing,
      ),
    missed < 0 &&
      ngettext(
        "Missing {n} bid in a row loses {points}.",
        "Missing {n} bids in a row loses {points}.",
        length,
        missing,
      ),
    cards > 1 && _("Only hands of {cards} cards or more affect a streak.", { cards }),
  ];
}

/** @param {number[]} schedule */
function handsSentence(schedule) {
  const [hands, cards] = [schedule.length, schedule[0]];
  if (new Set(schedule).size > 1) {
    return ngettext("{n} hand, with {cards} cards.", "{n} hands, with {cards} cards.", hands, {
      cards: outline(schedule),
    });
  }
  if (cards === 1) return ngettext("{n} hand of 1 card.", "{n} hands of 1 card.", hands);
  return ngettext("{n} hand of {cards} cards.", "{n} hands of {cards} cards.", hands, { cards });
}

/** @param {number} deck */
function deckSentence(deck) {
  if (deck === 2 * ONE_DECK) return _("Two decks: {cards} cards.", { cards: deck });
  return ngettext("A deck of {n} card.", "A deck of {n} cards.", deck);
}

/** @param {number} limit */
function zerosSentence(limit) {
  if (limit === 0) return _("Nobody may bid zero, unless no other bid is left.");
  return ngettext(
    "Nobody may bid zero in more than {n} hand in a row, unless no other bid is left.",
    "Nobody may bid zero in more than {n} hands in a row, unless no other bid is left.",
    limit,
  );
}

/** @param {Rules} rules */
function hookSentence({ hook, bidding, hook_from: cards }) {
  if (!hook || bidding === "together") return _("The bids may add up to the cards.");
  if (bidding !== "dealer-first") {
    if (cards === 1) return _("The dealer may not make the bids add up to the cards.");
    return _("The dealer may not make the bids add up to the cards, in hands of {cards} cards or more.", { cards });
  }
  if (cards === 1) return _("The player on the dealer's right may not make the bids add up to the cards.");
  return _(
    "The player on the dealer's right may not make the bids add up to the cards, in hands of {cards} cards or more.",
    { cards },
  );
}

/** @param {string[]} trumps */
function trumpSentence(trumps) {
  if (new Set(trumps).size > 1)
    return _("The trumps go round: {trumps}.", { trumps: trumps.map(trumpName).join(", ") });
  return {
    spades: _("Spades are always trump."),
    hearts: _("Hearts are always trump."),
    diamonds: _("Diamonds are always trump."),
    clubs: _("Clubs are always trump."),
    none: _("There is no trump."),
  }[trumps[0]];
}
