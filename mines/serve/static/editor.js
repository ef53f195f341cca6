import { Problem, post } from "./api.js";
import { History } from "./history.js";
import { clearErrors, complain } from "./notices.js";

/** @typedef {import("./types.js").Work} Work */

/**
 * Changes to one job's work. The server makes each, so they wait their turn, and none is dropped.
 * It sends the events "busy" when a change is asked for, "scene" when one has been made, and
 * "settled" when none is left.
 * @template {import("./types.js").Scene} Scene
 */
export class Editor extends EventTarget {
  /** @type {Scene | undefined} */
  scene;
  #route;
  #queue = Promise.resolve();
  #waiting = 0;

  /**
   * @param {string} name
   * @param {string} route It draws the work, after any change that is sent with it.
   */
  constructor(name, route) {
    super();
    this.history = new History(name);
    this.#route = route;
  }

  get isSettled() {
    return this.#waiting === 0;
  }

  // It resolves once the changes that have been asked for so far are made.
  finished() {
    return this.#queue;
  }

  /**
   * Draw the work that was kept or, if there is none that can be read, this one.
   * @param {() => Promise<Work>} blank
   */
  resume(blank) {
    return this.#inTurn(async () => {
      const kept = this.history.peek();
      try {
        if (kept) return await this.#make(kept);
      } catch (error) {
        if (!(error instanceof Problem && error.isBadInput)) throw error;
        complain(error); // perhaps its rule's plug-in is not loaded; undoing can still reach it
      }
      await this.#make(await blank());
    });
  }

  /**
   * Put other work in the place of the present one. That can be undone.
   * @param {Work} work
   */
  load(work) {
    return this.#inTurn(() => this.#make(work));
  }

  /** @param {object} change */
  edit(change) {
    return this.#inTurn(() => this.#make(this.#present(), change));
  }

  /**
   * Begin a change that grows, as a stroke does. Call the result each time that it has grown.
   * The whole of it is made anew on the work as it was, so it is one step to undo.
   * @param {object} change
   */
  gesture(change) {
    /** @type {Work | undefined} */
    let base;
    let isWaiting = false;
    return () => {
      if (isWaiting) return;
      isWaiting = true;
      this.#inTurn(() => {
        isWaiting = false;
        base ??= this.#present();
        return this.#make(base, change, change);
      });
    };
  }

  /** @param {-1 | 1} step Back to undo, and on to redo. */
  travel(step) {
    return this.#inTurn(async () => {
      const work = this.history.peek(step);
      if (!work) return;
      const scene = await this.#drawn(work);
      this.history.move(step);
      this.#show(scene);
    });
  }

  #present() {
    const work = this.history.peek();
    if (!work) throw new Problem({ error: "there is no board yet" });
    return work;
  }

  /**
   * @param {Work} work
   * @param {object} [change]
   * @param {object} [gesture]
   */
  async #make(work, change, gesture) {
    const scene = await this.#drawn(work, change);
    this.history.record(scene.work, gesture);
    this.#show(scene);
  }

  /**
   * @param {Work} work
   * @param {object} [change]
   * @returns {Promise<Scene>}
   */
  async #drawn({ picture, ...work }, change) {
    const { answer } = await post(this.#route, { ...work, ...change });
    return { ...answer, work: { ...answer.work, picture } };
  }

  /** @param {Scene} scene */
  #show(scene) {
    this.scene = scene;
    this.dispatchEvent(new Event("scene"));
  }

  /** @param {() => Promise<void>} task */
  #inTurn(task) {
    this.#waiting++;
    clearErrors();
    this.dispatchEvent(new Event("busy"));
    this.#queue = this.#queue
      .then(task)
      .catch((error) => (error instanceof Problem ? complain(error) : reportError(error)))
      .then(() => {
        if (--this.#waiting === 0) this.dispatchEvent(new Event("settled"));
      });
    return this.#queue;
  }
}
