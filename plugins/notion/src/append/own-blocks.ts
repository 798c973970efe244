const MAX_KEPT = 50_000;

/**
 * The blocks that this process has added lately, each with the start of its append. When an answer
 * is lost, the same text from an earlier append must not be taken for the one in doubt.
 */
export class OwnBlocks {
  private readonly appends = new Map<string, number>();

  add(ids: readonly string[], startedAt: number): void {
    for (const id of ids) this.appends.set(id, startedAt);

    for (const oldest of this.appends.keys()) {
      if (this.appends.size <= MAX_KEPT) return;
      this.appends.delete(oldest);
    }
  }

  isFromAnother(id: string, startedAt: number): boolean {
    return (this.appends.get(id) ?? startedAt) !== startedAt;
  }
}
