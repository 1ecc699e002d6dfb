// A whole form: it keeps its draft, sends its answer, and shows a refusal beside the field at fault.

import type { Click } from "../map/finding";
import { ifSlow, type Problem, Refusal, Unreachable } from "../net/http";
import { all, button, buttonRow, h, hit, write } from "../shared/dom";
import { shieldLatestClick } from "../shared/shield";
import { kept } from "../shared/storage";
import { answerOf, type Control, isBlank, type Shared, type Shortcut, sync } from "./control";
import { control } from "./controls";
import { forPeople } from "./refusals";
import type { Schema } from "./schema";

export type Unsent = { draft?: string; title?: string; words: [label: string, text: string][] };

export interface FormSettings<Answer> {
  /** It may throw a `Refusal`. */
  send(answer: Answer): unknown;
  /** For its button. Such a form shows all its members, and is never sent just by choosing. */
  label?: string;
  /** Left empty, it would give something up. */
  isAMove?: boolean;
  /** A key to keep the answer under until it is sent. */
  draft?: string;
  value?: unknown;
  /** It keeps its answer once that has been sent. */
  stays?: boolean;
  /** Any one of its boxes is enough, so Enter sends it from each. */
  isASearch?: boolean;
  /** What it is for, in case its words outlive it. */
  title?: string;
  /** Gives what must be seen before it is sent. */
  caution?(answer: Answer): Promise<HTMLElement | undefined> | undefined;
  /** It was refused, and is no longer on the page to say so. */
  onStranded?(why: string): void;
  /** Others write in it too. */
  shared?: { hasUnsent: boolean; bind(sync: (whole: Shared) => void): () => void };
  /** This person may not send it, and is told this in place of its buttons. */
  heldBack?: string;
  isReadOnly?: boolean;
}

export class AnswerForm<Answer = unknown> {
  readonly node = h("form", { noValidate: true });
  #schema!: Schema;
  #control!: Control;
  #untouched?: string;
  #refusal = h("div", { className: "refusal", role: "alert" });
  #sendButton = h("button", { className: "primary" });
  #emptyButton = button("", () => this.#deliver(this.#emptyAnswer()?.value), "for-empty");
  #isSending = false;
  #awaited?: Schema;
  #share?: () => void;
  #cautioned?: { node: HTMLElement; value: string };

  constructor(
    schema: Schema,
    readonly settings: FormSettings<Answer>,
  ) {
    this.node.onsubmit = (event) => {
      event.preventDefault();
      this.submit();
    };
    this.node.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) this.#enter(event);
    });
    this.node.addEventListener("focusout", ({ relatedTarget }) => {
      if (this.#awaited && !this.node.contains(relatedTarget as Node) && !this.node.matches(":hover")) this.#catchUp();
    });
    // What is on its way can't be changed, and must not seem to have been.
    for (const type of ["beforeinput", "click"]) {
      this.node.addEventListener(type, (event) => this.#isSending && event.preventDefault(), { capture: true });
    }
    for (const type of ["input", "change", "click"]) this.node.addEventListener(type, () => this.#changed());
    this.#build(schema, kept.get<{ value: unknown }>(settings.draft ?? "")?.value ?? settings.value);
  }

  /** The table has changed what may be answered. Somebody who is typing is left alone. */
  update(schema: Schema) {
    this.#awaited = JSON.stringify(schema) === JSON.stringify(this.#schema) ? undefined : schema;
    const isTyping = this.node.contains(document.activeElement) && this.words.length > 0;
    if (this.#awaited && !isTyping) this.#catchUp();
  }

  get words(): Unsent["words"] {
    const boxes = all<HTMLInputElement>("label:not(.spot) > :is(input:not([type]), textarea)", this.node);
    const labelOf = (box: Element) => box.previousElementSibling?.firstChild?.textContent ?? "";
    return boxes.filter((box) => box.value.trim()).map((box) => [labelOf(box), box.value]);
  }

  get unsent(): Unsent {
    return { draft: this.settings.draft, title: this.settings.title, words: this.words };
  }

  get readers() {
    return this.#control.readers?.();
  }

  get answer() {
    const isUntouchedMove = this.settings.isAMove && isBlank(this.#control);
    return isUntouchedMove || this.#faultyInput() || this.#emptyAnswer() ? undefined : answerOf(this.#control);
  }

  get isSending() {
    return this.#isSending;
  }

  get marks() {
    return this.#control.marks?.();
  }

  /** A click on a place sends the answer, if that was all it lacked. */
  click(click: Click) {
    if (this.#isSending || this.settings.isReadOnly) return false;
    // A counter is first offered as a piece, and only then as a point on the table.
    const asPiece = click.pieces.length && this.#control.click?.({ ...click, point: undefined });
    const taken = asPiece || this.#control.click?.(click);
    this.#changed();
    if (taken === "place" && !this.settings.label && (this.#control.isComplete?.() ?? true)) this.submit();
    return taken;
  }

  /** Sends what is filled in. Giving something up is never done this way, but by its own button. */
  submit() {
    if (this.settings.heldBack) return;
    const [faulty, answer] = [this.#faultyInput(), this.answer];
    if (answer !== undefined) return this.#deliver(answer);
    if (faulty) return this.#say(faulty.closest(".field") ?? faulty, faulty.validationMessage);
    const named = [this.#emptyAnswer() ?? [], this.#control.shortcuts ?? []].flat();
    const instead = named.map(({ label }) => `“${label}”`).join(" or ");
    this.#say(this.#control.node, `Nothing is filled in.${instead && ` If you mean ${instead}, press that.`}`);
  }

  amend<Value>(change: (value?: Value) => Value) {
    this.#control.set(change(this.#control.get() as Value));
    this.#changed();
  }

  forget() {
    if (this.settings.draft) kept.drop(this.settings.draft);
  }

  #takeShortcut({ label, value }: Shortcut) {
    if (JSON.stringify(this.#control.get()) === this.#untouched) return this.#deliver(value);
    const choices = [
      button("Keep it", () => this.#refusal.remove()),
      button(`Drop it: ${label}`, () => this.#deliver(value)),
    ];
    const warning = `“${label}” would drop what you have entered.`;
    this.#say(this.#control.node, warning, buttonRow(choices));
    choices[0].focus({ preventScroll: true });
  }

  async #deliver(given: unknown) {
    const answer = given as Answer;
    if (this.#isSending) return;
    if (this.#lacksAField()) {
      this.#catchUp();
      return this.#refuse({ detail: "Something came in while you typed. Look the form over, and send it again." });
    }
    shieldLatestClick();
    this.#isSending = true;
    this.node.setAttribute("aria-busy", "true");
    this.#refusal.remove();
    try {
      if (!(await this.#patiently(this.#hasBeenCautioned(answer)))) return;
      // A form that stays asks a question, whose answer shows its own progress.
      if (this.settings.stays) return await this.settings.send(answer);
      await this.#patiently(this.settings.send(answer));
      this.forget();
      this.#build(this.#awaited ?? this.#schema);
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof Unreachable)) throw error;
      this.#refuse(error instanceof Refusal ? error.problem : { detail: error.message });
    } finally {
      this.#isSending = false;
      this.node.removeAttribute("aria-busy");
      this.#changed();
    }
  }

  /** A caution stops the first press, and any later one by which it has changed. */
  async #hasBeenCautioned(answer: Answer) {
    const node = await this.settings.caution?.(answer);
    if (!node || node.isEqualNode(this.#cautioned?.node ?? null)) return true;
    if (!this.node.isConnected) throw new Refusal({ detail: "Play has moved on." });
    this.#dropCaution();
    this.#cautioned = { node, value: JSON.stringify(this.#control.get()) };
    this.#sendButton.parentElement?.before(node);
    this.#sendButton.scrollIntoView({ block: "nearest" });
    shieldLatestClick();
    return false;
  }

  #dropCaution() {
    this.#cautioned?.node.remove();
    this.#cautioned = undefined;
  }

  async #patiently<T>(work: T | Promise<T>) {
    const waiting = h("p", { className: "refusal", role: "status" });
    this.node.append(waiting);
    try {
      return await ifSlow(Promise.resolve(work), (words) => (waiting.textContent = words));
    } finally {
      waiting.remove();
    }
  }

  #faultyInput() {
    return [...this.node.querySelectorAll("input")].find(({ validity }) => validity.customError || validity.badInput);
  }

  #emptyAnswer() {
    const { name, standIn, value } = this.#control.empty?.() ?? {};
    const label = name ?? (this.settings.isAMove && standIn);
    return label ? { label, value } : undefined;
  }

  /** Only the last box sends on Enter, or half a form would go out. */
  #enter(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || (this.settings.isASearch && hit(event, "input"))) {
      event.preventDefault();
      return this.node.requestSubmit();
    }
    const fields = all(":is(input, select, textarea):enabled", this.node).filter(isShown);
    const input = hit(event, "input");
    const next = input && fields[fields.indexOf(input) + 1];
    if (!next) return;
    event.preventDefault();
    next.focus();
  }

  #lacksAField() {
    const names = (schema?: Schema) => (schema && "properties" in schema ? Object.keys(schema.properties) : []);
    return names(this.#awaited).some((name) => !names(this.#schema).includes(name));
  }

  #catchUp() {
    const goBack = markPlace(this.node);
    const value = this.#control.get();
    this.#build(this.#awaited ?? this.#schema, JSON.stringify(value) === this.#untouched ? undefined : value);
    goBack();
  }

  #changed() {
    if (this.#isSending) return;
    this.#share?.();
    const value = this.#control.get();
    const written = JSON.stringify(value);
    if (written === this.#untouched || this.settings.shared?.hasUnsent === false) this.forget();
    else if (this.settings.draft) kept.set(this.settings.draft, { ...this.unsent, value });
    if (written !== this.#cautioned?.value) this.#dropCaution();
    this.#nameButtons();
  }

  #nameButtons() {
    const empty = this.#emptyAnswer();
    const sending = `${this.settings.label ?? "Send"}${this.readers ? ` to ${this.readers}` : ""}`;
    write(this.#sendButton, this.#cautioned ? `Confirm: ${sending}` : sending);
    write(this.#emptyButton, empty?.label ?? "");
    this.#emptyButton.hidden = !empty;
  }

  #build(schema: Schema, value?: unknown) {
    this.#awaited = undefined;
    this.#dropCaution();
    const { shared, heldBack, isReadOnly } = this.settings;
    const submit = this.settings.label ? undefined : () => this.submit();
    const made = control(schema, { required: true, bare: true, submit, roomy: Boolean(this.settings.label) });
    this.#untouched = JSON.stringify(made.get());
    if (value !== undefined && !shared) made.set(value);
    const shortcuts = (made.shortcuts ?? []).map((each) => button(each.label, () => this.#takeShortcut(each)));
    const buttons = buttonRow(!made.submits && this.#sendButton, shortcuts, this.#emptyButton);
    const fields = isReadOnly ? h("fieldset", { className: "field", disabled: true }, made.node) : made.node;
    const why = h("p", { className: "hint held-back" }, heldBack);
    this.node.replaceChildren(...(isReadOnly ? [why, fields] : [fields, heldBack ? why : buttons]));
    this.#schema = schema;
    this.#control = made;
    this.#share = shared?.bind((whole) => {
      sync(made, whole);
      this.#nameButtons();
    });
    this.#nameButtons();
  }

  #refuse(problem: Problem) {
    const { why, path } = forPeople(problem, this.#schema);
    if (!this.node.isConnected) return this.settings.onStranded?.(why);
    let blamed = this.#control;
    for (const step of path) blamed = blamed.child?.(step) ?? blamed;
    this.#say(blamed.node, why);
  }

  #say(place: Element, ...message: (string | Node)[]) {
    shieldLatestClick();
    this.#refusal.replaceChildren(...message);
    place.closest("details.fold")?.setAttribute("open", "");
    place.after(this.#refusal);
    this.#refusal.scrollIntoView({ block: "center" });
  }
}

/** One that asks a question, and keeps its answer so that it can be asked again. */
export const questionForm = <Asked>(schema: Schema, label: string, send: (asked: Asked) => unknown, value?: unknown) =>
  new AnswerForm(schema, { send, label, value, stays: true });

export const isShown = (node: Element) => node.getClientRects().length > 0 && !node.closest("details:not([open])");

/** Notes what has been unfolded, and where the cursor is. Gives a way back to both, once the form is rebuilt. */
function markPlace(form: HTMLElement) {
  const memberOf = (input: Element | null) => input?.closest<HTMLElement>("[data-member]")?.dataset.member;
  const member = memberOf(document.activeElement);
  const inputs = () => all("input, select, textarea, button", form).filter((input) => memberOf(input) === member);
  const focused = inputs().indexOf(document.activeElement as HTMLElement);
  const unfolded = all(".drawer > [hidden]", form).map((opener) => opener.textContent);
  return () => {
    for (const opener of all(".drawer > *", form)) {
      if (unfolded.includes(opener.textContent)) opener.dispatchEvent(new Event("unfold"));
    }
    inputs()[focused]?.focus({ preventScroll: true });
  };
}
