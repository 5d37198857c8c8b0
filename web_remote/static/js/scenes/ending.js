// The end of a game. The chart, awards and clues are the keepsake's own, drawn by the server.
import { download } from "../link/client.js";
import { h } from "../page/dom.js";
import { heading, parade, soft } from "../page/pieces.js";
import { change, code } from "../page/state.js";
import { player } from "../page/view.js";
import { language, list, t } from "../page/words.js";

let wanted, drawn;

/** The winners as they were at the ending, whoever has left or changed their name since. */
const winnersOf = ({ story }) =>
  story.players.filter((one) => story.winners.includes(one.seat));

const rabbitWon = ({ story }) =>
  story.rounds.length > 0 && story.rabbit_score > story.players[0].score;

/** @param {View} view */
export function result(view) {
  const names = winnersOf(view).map((one) => one.name);
  if (rabbitWon(view)) return t("duo.lost");
  const level = view.rabbit_score !== null && view.story.rounds.length > 0;
  if (!names.length) return t(level ? "duo.drawn" : "ending.over");
  return t("ending.wins", { count: names.length, names: list(names) });
}

/** @param {View} view */
export function crowning(view) {
  const winners = rabbitWon(view) ? [player("rabbit")] : winnersOf(view);
  return h(
    "div.crowning",
    { class: (winners.length > 2 || result(view).length > 34) && "wordy" },
    parade(winners),
    heading(result(view)),
    soft(t(`ending.why.${view.story.ending}`)),
  );
}

/** @param {View} view */
export function story(view) {
  const node = storyNode(view);
  return node && h("div.looking-back", { adopt: node });
}

/**
 * Nothing until it has loaded.
 * @param {View} view
 */
export function storyNode(view) {
  if (!view.story.rounds.length) return null;
  const about = JSON.stringify([language, view.story, view.status.pictures]);
  if (about !== wanted) {
    wanted = about;
    load(about, view.game);
  }
  return drawn?.game === view.game ? drawn.node : null;
}

async function load(about, game) {
  try {
    const html = await download(`/story/${code}/${game}`, "text", {
      query: { lang: language },
    });
    const page = new DOMParser().parseFromString(html, "text/html");
    if (about === wanted) drawn = { game, node: page.body.firstElementChild };
    change();
  } catch {
    setTimeout(loadAgain, 3000);
  }
}

function loadAgain() {
  wanted = null;
  change();
}
