// Which card in a photo has which number. Reading order is proposed; taps on the cards overrule it.
import { contains, fromCentre, inReadingOrder } from "./geometry.js";

export class Numbering {
  constructor(found, slots) {
    this.slots = slots;
    this.cards = found.map((corners) => ({ corners }));
    /** The numbered cards, from slot 1 on. */
    this.order = this.cards.slice(0, slots);
    this.byHand = false;
    /** The last whole numbering, while it is being done again. */
    this.before = null;
  }

  get missing() {
    return this.slots - this.order.length;
  }

  /** A join or a leaving may change how many cards the round has. */
  fit(slots) {
    this.slots = slots;
    this.order = this.order.slice(0, slots);
  }

  cardAt(point) {
    const hit = this.cards.filter((card) => contains(card.corners, point));
    return hit.sort(
      (a, b) => fromCentre(a.corners, point) - fromCentre(b.corners, point),
    )[0];
  }

  /** A card with no number takes the next. One with a number gives it back, with all that follow it. */
  tap(card) {
    const noNumberLeft = !this.missing && !this.order.includes(card);
    if (!this.byHand || noNumberLeft) this.startAgain();
    if (!this.missing) this.before = this.order;
    const at = this.order.indexOf(card);
    this.order = at < 0 ? [...this.order, card] : this.order.slice(0, at);
  }

  add(corners) {
    const card = { corners };
    this.cards.push(card);
    if (this.missing && !this.byHand)
      this.order = inReadingOrder([...this.order, card]);
    else this.tap(card);
    return card;
  }

  /** Numbers that were given by hand never slide onto other cards. */
  remove(card) {
    const at = this.order.indexOf(card);
    this.before = null;
    this.cards = this.cards.filter((other) => other !== card);
    if (this.byHand) this.order = this.order.slice(0, at);
    else this.order = this.order.filter((other) => other !== card);
  }

  putBack() {
    this.order = this.before;
  }

  startAgain() {
    if (!this.missing) this.before = this.order;
    this.order = [];
    this.byHand = true;
  }
}
