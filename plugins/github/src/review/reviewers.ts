import type { Api } from "../client/api.ts";
import { PartlySaved, type Step } from "../client/once.ts";
import { includesName } from "../issues/issue.ts";
import type { Subject } from "../links/targets.ts";
import { loginOf, withoutAt } from "../text/words.ts";
import { type Pull, readPull } from "./pull.ts";

type Requests = Pick<Pull, "requested_reviewers" | "requested_teams">;

/** Asks for reviews (POST) or withdraws the request (DELETE). `org/team` names a team. */
export function reviewerSteps(
  api: Api,
  subject: Subject,
  pull: Requests,
  method: "POST" | "DELETE",
  given: string[] = [],
): Step[] {
  const isSettled = (state: Requests, name: string) => isAsked(state, name) === (method === "POST");
  const names = given.map(withoutAt).filter((name) => !isSettled(pull, name));
  if (names.length === 0) return [];

  const step: Step = {
    what: "The change of reviewers",
    done: `${method === "POST" ? "asked" : "no longer asking"} ${names.join(", ")} for a review`,
    async send() {
      const reviewers = names.filter((name) => !teamOf(name));
      const after = await api.send(
        `${method} /repos/{owner}/{repo}/pulls/{pull_number}/requested_reviewers`,
        {
          ...subject.asPull,
          reviewers,
          team_reviewers: names.flatMap((name) => teamOf(name) ?? []),
        },
      );

      // GitHub drops an unknown login without a word. A team or an app may show under other names.
      const dropped = reviewers.filter(
        (name) => !name.endsWith("[bot]") && !isSettled(after, name),
      );
      if (dropped.length === 0 || !after.requested_reviewers) return;

      const others = dropped.length < names.length ? " The others were saved." : "";
      throw new PartlySaved(
        `GitHub ignored the reviewer ${dropped.join(", ")}. Check the login.${others}`,
      );
    },
    async find(reader) {
      const after = await readPull(reader, subject);
      return names.every((name) => isSettled(after, name));
    },
  };
  return [step];
}

function teamOf(name: string): string | undefined {
  return name.split("/")[1];
}

function isAsked({ requested_reviewers, requested_teams }: Requests, name: string): boolean {
  const team = teamOf(name);
  return team
    ? includesName(
        (requested_teams ?? []).map(({ slug }) => slug),
        team,
      )
    : includesName((requested_reviewers ?? []).map(loginOf), name);
}
