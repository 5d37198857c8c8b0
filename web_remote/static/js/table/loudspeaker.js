// This screen as the narrator's loudspeaker. A browser allows sound only after a tap.
import { download, request } from "../link/client.js";
import { button, icon } from "../page/pieces.js";
import { change, state } from "../page/state.js";
import { t } from "../page/words.js";

const RENEWAL = 10000;
// The server's clock runs a little ahead of ours, so a line that has ended there gets this long to finish here.
const GRACE = 0.4;
let audio, renewing, line, source;

const claim = (on) =>
  request("act", { action: "screen_speaker", step: state.view.step, on });
const sounding = () => audio?.state === "running";

function start() {
  stop();
  // Without this, an iPhone or iPad in silent mode plays nothing.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  audio = new (window.AudioContext ?? window.webkitAudioContext)();
  audio.onstatechange = reportAudioState;
  resume();
  if (sounding()) reportAudioState();
  renewing = setInterval(renew, RENEWAL);
}

function stop() {
  clearInterval(renewing);
  if (audio) {
    audio.onstatechange = null;
    audio.close();
  }
  audio = null;
  source = null;
}

function switchOff() {
  stop();
  reportAudioState();
}

/** The table counts on this screen only while it can be heard. Otherwise the button is offered again. */
function reportAudioState() {
  // What was cut off by a lock would otherwise be finished long after its time.
  source?.stop();
  source = null;
  claim(sounding());
  change();
}

/** iOS interrupts the sound when the screen locks or a call comes, and does not start it again. */
function resume() {
  if (audio && !sounding() && !document.hidden) audio.resume().catch(() => {});
}

function renew() {
  resume();
  // A hidden tab hears no views, so it lets its claim lapse.
  if (sounding() && !document.hidden) claim(true);
}

document.addEventListener("visibilitychange", renew);

/** @param {View} view */
export function loudspeakerButton({ status }) {
  if (sounding())
    return button([icon("speaker"), t("notice.speaker_off")], switchOff, "quiet");
  if (status.has_speaker) return null;
  return button([icon("speaker"), t("notice.speaker")], start, "quiet");
}

/** @param {View} view */
export async function play({ status }) {
  if (!sounding() || status.line === line) return;
  const context = audio;
  const wanted = status.line;
  line = wanted;
  source?.stop(context.currentTime + GRACE);
  source = null;
  if (wanted == null || !status.screen_speaker) return;
  try {
    const sound = await download(`voice/${wanted}`, "arrayBuffer");
    const buffer = await context.decodeAudioData(sound);
    if (line !== wanted || audio !== context || !sounding()) return;
    source = context.createBufferSource();
    source.buffer = buffer;
    source.connect(context.destination);
    source.start();
  } catch {
    // The caption carries a line that could not be played.
  }
}
