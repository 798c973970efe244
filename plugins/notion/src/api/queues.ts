/**
 * Notion has no conditional write. Changes that read first take turns on each object, so that two
 * calls at once cannot undo each other.
 */
export class Queues {
  private readonly last = new Map<string, Promise<unknown>>();

  async inTurn<T>(id: string, work: () => Promise<T>): Promise<T> {
    const turn = (this.last.get(id) ?? Promise.resolve()).then(work, work);
    this.last.set(id, turn);

    try {
      return await turn;
    } finally {
      if (this.last.get(id) === turn) this.last.delete(id);
    }
  }
}
