// Types that the pages' JSDoc shares. Those of the view come from the server's own, by script/view-types.

interface Refusal {
  error: string;
  message: string;
  again: boolean;
}

interface Sheet {
  title: string | (() => string);
  draw: (view: View) => unknown;
  holds: (view: View) => boolean;
}

/** The changes to the last round that have not been saved yet. */
interface Amending {
  draw: (view: View) => unknown;
  about: string;
  entries: Record<string, Partial<OpenEntry>>;
  votes: Record<string, string[]>;
  storyteller?: string;
  asked?: { seat: string; part: Missing["part"] } | null;
  picked?: number[];
}

// Whatever the pages look up or focus is an HTML element.
interface Element extends HTMLOrSVGElement, ElementCSSInlineStyle {
  readonly offsetHeight: number;
}

// Safari's own.
interface Navigator {
  audioSession?: { type: string };
}
interface Window {
  webkitAudioContext?: typeof AudioContext;
}
