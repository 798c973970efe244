import { type Entry, text, type Workspace } from "../../plugins/notion/test/support/index.ts";

const STATUSES = ["Not started", "In progress", "Done"];
const SUBJECTS = ["billing export", "queue consumer", "search index", "on-call rota"];

/** Tasks with all nine properties filled in. */
export function addTasks({ seed, tasks, people, billing, search }: Workspace, count: number): void {
  const owners = Object.values(people);

  for (let n = 0; n < count; n++) {
    seed.row(tasks, `Fix the ${SUBJECTS[n % 4]}, part ${n + 1}`, {
      Status: { status: { name: STATUSES[n % 3] } },
      Priority: { select: { name: n % 2 ? "High" : "Low" } },
      Tags: { multi_select: [{ name: n % 5 ? "api" : "docs" }] },
      Owner: { people: [{ id: owners[n % 3] }] },
      Due: { date: { start: `2026-04-${10 + (n % 20)}` } },
      Points: { number: 1 + (n % 8) },
      Notes: { rich_text: text("Waiting for review.") },
      Project: { relation: [{ id: (n % 2 ? billing : search).id }] },
    });
  }
}

export function addPages({ seed, meetings }: Workspace, title: string, count: number): Entry[] {
  return Array.from({ length: count }, (_, n) =>
    seed.page(`${title}, week ${n + 1}`, [], meetings),
  );
}

export function paragraphs(count: number): string[] {
  return Array.from({ length: count }, (_, n) => `Paragraph ${n + 1} of a long and plain report.`);
}
