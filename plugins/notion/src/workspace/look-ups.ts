const AT_ONCE = 4;

/** Runs a request for each item, a few at a time, as Notion's rate limit asks. */
export async function lookUpEach<T>(
  items: Iterable<T>,
  lookUp: (item: T) => Promise<unknown>,
): Promise<void> {
  const waiting = [...items].reverse();
  const work = async (): Promise<void> => {
    for (let item = waiting.pop(); item !== undefined; item = waiting.pop()) await lookUp(item);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}
