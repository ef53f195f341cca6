// Requests to the server.
import { capitalised } from "../../render/static/dom.js";

const BAD_INPUT = 2;

// The server gave no answer. Its message is a sentence for the user.
export class Problem extends Error {
  /** @param {{error: string, status?: number, timed_out?: boolean}} reply */
  constructor({ error, status, timed_out }) {
    super(capitalised(error) + (/[.?]$/.test(error) ? "" : "."));
    this.isBadInput = status === BAD_INPUT;
    this.timedOut = timed_out === true;
  }
}

/**
 * The answer, and the command's notes. Anything that goes wrong is thrown as a Problem.
 * @template T
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<{answer: T, notes: string[]}>}
 */
export async function post(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const silence = () => {
    throw new Problem({ error: "the server does not answer; is `mines serve` still running?" });
  };
  const request = { method: "POST", headers, body: JSON.stringify(body), signal };
  const response = await fetch(path, request).catch(silence);
  const answer = await response.json().catch(silence);
  if (!response.ok) throw new Problem(answer);
  return { answer, notes: JSON.parse(response.headers.get("Mines-Notes") ?? "[]") };
}

// A question of which only the latest asking matters. Asking again drops the earlier request, which
// tells the server to stop work on it, and its answer is never delivered.
export class Question {
  #latest = new AbortController();

  /**
   * @template T
   * @param {string} path
   * @param {object} body
   * @param {(answer: T, notes: string[]) => void} onAnswer
   * @param {(problem: Problem) => void} onProblem
   */
  async ask(path, body, onAnswer, onProblem) {
    this.drop();
    const { signal } = this.#latest;
    try {
      const { answer, notes } = await post(path, body, signal);
      if (!signal.aborted) onAnswer(answer, notes);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (!signal.aborted) onProblem(error);
    }
  }

  drop() {
    this.#latest.abort();
    this.#latest = new AbortController();
  }
}
