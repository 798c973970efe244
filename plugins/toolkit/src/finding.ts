import { messageOf } from "@mcp-lanes/shared";

const MAX_PER_RULE = 50;

export interface Place {
  file: string;
  line: number;
}

/** What is wrong, and what to do about it. */
export interface Problem {
  line: number;
  message: string;
  fix: string;
}

/** An error does not work as written. A warning works, but not as its author may think. */
export type Severity = "error" | "warning" | "note";

export interface Finding extends Place, Problem {
  severity: Severity;
  rule: string;
}

/** A finding as a rule gives it. The line defaults to that of the thing being checked. */
export interface Verdict {
  severity: Severity;
  message: string;
  fix: string;
  line?: number;
}

/** Rules by name. Each yields what it finds wrong with one subject. */
export type Rules<Subject, Context = void> = Record<
  string,
  (subject: Subject, context: Context) => Iterable<Verdict>
>;

export function applyRules<Subject, Context>(
  rules: Rules<Subject, Context>,
  place: Place,
  subject: Subject,
  context: Context,
): Finding[] {
  return Object.entries(rules).flatMap(([rule, check]) =>
    Array.from(
      firstOf(check(subject, context)),
      ({ severity, line = place.line, message, fix }) => {
        return { severity, rule, file: place.file, line, message, fix };
      },
    ),
  );
}

function* firstOf(verdicts: Iterable<Verdict>): Iterable<Verdict> {
  let count = 0;

  for (const each of verdicts) {
    if (++count > MAX_PER_RULE) {
      yield {
        ...each,
        message: "There are more of these.",
        fix: "Fix those above, and run again.",
      };
      return;
    }
    yield each;
  }
}

const verdict =
  (severity: Severity) =>
  (message: string, fix: string, line?: number): Verdict => ({ severity, message, fix, line });

export const error = verdict("error");
export const warning = verdict("warning");
export const note = verdict("note");

export function unreadable(file: string, cause: unknown): Finding {
  const missing = (cause as NodeJS.ErrnoException).code === "ENOENT";
  return {
    severity: "error",
    rule: "unreadable",
    file,
    line: 1,
    message: missing ? "It does not exist." : `${messageOf(cause)}.`,
    fix: missing ? "Correct the path." : "Make it a UTF-8 text file that you can read.",
  };
}

/** Up to `most` names, then how many more there are. */
export function listOf(names: readonly string[], most = 5): string {
  const shown = names.slice(0, most).join(", ");
  return names.length > most ? `${shown} and ${names.length - most} more` : shown;
}
