import { found, on, paged, Refusal, type Result } from "../route.ts";
import { type Job, type Run, SITE, type World } from "../world.ts";

const statusOf = (conclusion: string | null) => (conclusion ? "completed" : "in_progress");
const runAt = (world: World, id: number) => found(world.runs.find((run) => run.id === id));

function runJson({ id, sha, attempt, jobs }: Run) {
  const worst = jobs.some((job) => job.conclusion === "failure") ? "failure" : "success";
  const conclusion = jobs.every((job) => job.conclusion) ? worst : null;
  const html_url = `${SITE}/actions/runs/${id}`;
  const kind = { name: "CI", workflow_id: 1, event: "pull_request" };
  return {
    id,
    ...kind,
    head_sha: sha,
    run_attempt: attempt,
    status: statusOf(conclusion),
    conclusion,
    html_url,
  };
}

function jobJson(run: Run, { log: _, ...job }: Job) {
  return {
    ...job,
    run_id: run.id,
    head_sha: run.sha,
    workflow_name: "CI",
    status: statusOf(job.conclusion),
  };
}

export function jobAt(world: World, id: number) {
  const run = found(world.runs.find(({ jobs }) => jobs.some((job) => job.id === id)));
  return { run, job: found(run.jobs.find((job) => job.id === id)) };
}

function rerun(run: Run, chosen: (job: Job) => boolean): Result {
  if (!runJson(run).conclusion) throw new Refusal(403, "This workflow is already running");

  run.attempt++;
  for (const job of run.jobs.filter(chosen)) job.conclusion = null;
  return { status: 201, json: {} };
}

export const actionRoutes = [
  on("GET /repos/{owner}/{repo}/commits/{ref}/check-runs", ({ ref }, request) => {
    const checks = request.world.runs
      .filter(({ sha }) => sha === ref)
      .flatMap((run) =>
        run.jobs.map(({ id, name, conclusion }) => ({
          id,
          name,
          conclusion,
          status: statusOf(conclusion),
          details_url: `${SITE}/actions/runs/${run.id}/job/${id}`,
          app: { slug: "github-actions" },
          output: { title: null },
        })),
      );
    return paged(checks, request, (check_runs) => ({ total_count: checks.length, check_runs }));
  }),

  on("GET /repos/{owner}/{repo}/commits/{ref}/status", ({ ref }, request) => {
    const all = request.world.statuses.flatMap(({ sha, ...status }) =>
      sha === ref ? [status] : [],
    );
    // With no statuses at all, GitHub calls the combined state pending.
    return paged(all, request, (statuses) => ({ state: "pending", statuses }));
  }),

  on("GET /repos/{owner}/{repo}/actions/runs", ({ head_sha }, request) => {
    const runs = request.world.runs.filter(({ sha }) => sha === head_sha).reverse();
    return paged(runs.map(runJson), request, (workflow_runs) => ({ workflow_runs }));
  }),

  on("GET /repos/{owner}/{repo}/actions/runs/{run_id}", ({ run_id }, { world }) => ({
    json: runJson(runAt(world, run_id)),
  })),

  on("GET /repos/{owner}/{repo}/actions/runs/{run_id}/jobs", ({ run_id }, request) => {
    const run = runAt(request.world, run_id);
    return paged(
      run.jobs.map((job) => jobJson(run, job)),
      request,
      (jobs) => ({ jobs }),
    );
  }),

  on("GET /repos/{owner}/{repo}/actions/jobs/{job_id}", ({ job_id }, { world }) => {
    const { run, job } = jobAt(world, job_id);
    return { json: jobJson(run, job) };
  }),

  on("POST /repos/{owner}/{repo}/actions/runs/{run_id}/rerun", ({ run_id }, { world }) =>
    rerun(runAt(world, run_id), () => true),
  ),

  on(
    "POST /repos/{owner}/{repo}/actions/runs/{run_id}/rerun-failed-jobs",
    ({ run_id }, { world }) => rerun(runAt(world, run_id), (job) => job.conclusion === "failure"),
  ),
];
