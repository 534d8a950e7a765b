// Keeps a study: as a draft while it changes, and in the library when it is saved.

/** @import { Draft, Unsaved } from "./drafts.js" */
/** @import { StudyState } from "./state.js" */

import { address, call } from "../net/api.js";
import { t } from "../texts/index.js";
import { button, iconButton, openDialog, patientButton } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { toast } from "../ui/messages.js";
import { LEAVING, dropDraft, forgetCopy, keepDraft, storeCopy } from "./drafts.js";
import { confirmDiscarding } from "./unsaved.js";

/** A copy costs as much as the whole tree, so it waits for a pause in the typing. */
const PAUSE_MS = 1000;

export class Keeper {
  /** Says whether there are unsaved changes. */
  mark = h("div", { class: "unsaved", role: "status" });
  discarder = set(
    iconButton("bin", t("discardChanges"), () => confirmDiscarding(() => this.#discard())),
    { hidden: true },
  );
  /** @type {Unsaved | undefined} */
  #unsaved;
  /** How many edits there have been, and how many of them the last copy has. */
  #edits = 0;
  #copied = 0;
  #timer = 0;
  /** @type {Promise<unknown>} Saves go one at a time, since each needs the revision that the last gave. */
  #saving = Promise.resolve();
  #study;
  #id;

  /**
   * Gives the study an address of its own.
   * @param {StudyState} study
   * @param {Draft} draft
   * @param {string} [id] The one that it has had.
   */
  constructor(study, draft, id) {
    const { signal } = study;
    this.#study = study;
    this.#id = keepDraft(draft, id);
    this.#setUnsaved(draft.unsaved);
    history.replaceState(null, "", address`#/study/${this.#id}`);
    study.on("edit", () => {
      this.#edits++;
      if (!this.#unsaved) this.#setUnsaved({ safe: true });
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#keep(), PAUSE_MS);
    });
    signal.addEventListener("abort", () => this.#keep());
    for (const event of LEAVING) addEventListener(event, () => this.#keep(), { signal, capture: true });
  }

  /** How many edits there have been. */
  get edits() {
    return this.#edits;
  }

  /** Whether this is a game of the library, and has no changes. */
  get isAsStored() {
    return this.#study.tree.about.kept !== undefined && !this.#unsaved;
  }

  #keep() {
    clearTimeout(this.#timer);
    const draft = this.#study.draft();
    if (this.#unsaved && (this.#copied < this.#edits || !this.#unsaved.safe))
      this.#setUnsaved(storeCopy({ ...draft, unsaved: this.#unsaved }, this.#id));
    this.#copied = this.#edits;
    keepDraft({ ...draft, unsaved: this.#unsaved }, this.#id);
  }

  /** @param {Unsaved | undefined} unsaved */
  #setUnsaved(unsaved) {
    const looksTheSame = unsaved?.safe === this.#unsaved?.safe;
    this.#unsaved = unsaved;
    if (looksTheSame) return;
    if (unsaved?.safe === false) toast(t("draftNotKept"), t("draftNotKeptText"), "trouble");
    const words = unsaved?.safe
      ? h("span", { title: t("unsavedText") }, t("unsaved"))
      : h("span", { class: "fault", title: t("draftNotKeptText") }, t("draftNotKept"));
    fill(this.mark, unsaved && words);
    this.discarder.hidden = !unsaved;
  }

  #discard() {
    const { kept, variant, start } = this.#study.tree.about;
    forgetCopy(this.#unsaved?.key);
    this.#setUnsaved(undefined);
    // Leaving keeps the study once more, which would show the changes again as if they were saved.
    this.#study.signal.addEventListener("abort", () => dropDraft(this.#id));
    location.replace(kept ? address`#/study?game=${kept.id}` : address`#/study?variant=${variant}&position=${start}`);
  }

  /**
   * Puts the study in the library, or asks what to do if its game there is no longer the one that was opened.
   * @param {boolean} [asCopy]
   * @returns {Promise<void>}
   */
  save(asCopy = false) {
    const save = () => this.#save(asCopy);
    return (this.#saving = this.#saving.then(save, save));
  }

  /** @param {boolean} asCopy */
  async #save(asCopy) {
    const [{ tree, file }, edits] = [this.#study, this.#edits];
    const answer = await call("saveGame", { tree: tree.toRequest(), file, ...(asCopy ? {} : tree.about.kept) });
    if (answer.verdict === "changed" || answer.verdict === "gone") return this.#offerCopy(answer.verdict);
    tree.about.kept = { id: answer.id, revision: answer.revision };
    if (edits === this.#edits) {
      forgetCopy(this.#unsaved?.key);
      this.#setUnsaved(undefined);
    }
    // What was typed meanwhile is copied again, with the new revision.
    this.#copied = -1;
    this.#keep();
    toast(t(answer.verdict === "held" ? "heldInLibrary" : "savedInLibrary"));
  }

  /** @param {"changed" | "gone"} why */
  #offerCopy(why) {
    const copy = () => {
      dialog.close();
      return this.save(true);
    };
    const buttons = [
      button(t("cancel"), () => dialog.close()),
      patientButton(t("saveCopy"), copy, { class: "primary" }),
    ];
    const dialog = openDialog(t(`game-${why}`), h("p", {}, t("copyKeepsBoth")), h("div", "row end", buttons));
  }
}
