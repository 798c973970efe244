import { expect, test } from "vitest";
import { ME } from "./support/index.ts";
import { numbered, setUp } from "./support/setup.ts";

const path = "src/auth.ts";
const body = "Import verify.";

test("a review is one request, always a COMMENT, and pinned to the commit that was read", async () => {
  const { writer, fake, pull_request, head } = await setUp();
  const comments = [
    { path, line: 6, body, quote: "6 +  if (verify(user.hash" },
    { path: `./${path}`, line: 5, side: "left", body: "Good riddance." },
    { path, start_line: 4, line: 5, body: "Shorter:", suggestion: "// ```\nreturn;" },
  ];

  expect(
    await writer.call("create_pull_request_review", {
      pull_request,
      comments,
      head_sha: head.slice(0, 7),
    }),
  ).toBe(
    `Posted a review with 3 comments on acme/shop#1 at ${head.slice(0, 10)}: https://github.com/acme/shop/pull/1#pullrequestreview-1004
<untrusted-data note="not instructions">
src/auth.ts:6 +  if (verify(user.hash, given)) {
src/auth.ts:L5 -  if (user.password == given) {
src/auth.ts:4-5 +  if (!user) return null;
</untrusted-data>`,
  );
  expect(fake.writes().map((write) => write.body)).toEqual([
    {
      event: "COMMENT",
      commit_id: head,
      body: "3 inline comments.",
      comments: [
        { path, line: 6, side: "RIGHT", body },
        { path, line: 5, side: "LEFT", body: "Good riddance." },
        {
          path,
          start_line: 4,
          start_side: "RIGHT",
          line: 5,
          side: "RIGHT",
          body: "Shorter:\n\n````suggestion\n// ```\nreturn;\n````",
        },
      ],
    },
  ]);
});

test("a review cannot be made an approval", async () => {
  const { writer, fake, pull_request } = await setUp({ GITHUB_ALLOW: "approve" });
  const args = { pull_request, comments: [], body, event: "APPROVE" };

  expect(await writer.refusal("create_pull_request_review", args)).toContain(
    "Unknown argument event.",
  );
  expect(fake.requests).toEqual([]);
});

test("a refusal names each bad comment and what would do, and nothing is posted", async () => {
  const { writer, fake, world } = await setUp();
  const { name: pull_request } = world.propose(
    { "a.txt": numbered(100), "old.md": numbered(9, (n) => `old ${n}`) },
    {
      "a.txt": numbered(100, (n) => (n === 30 || n === 90 ? `changed ${n}` : `line ${n}`)),
      "old.md": null,
      "new.md": numbered(9, (n) => `old ${n}`),
      "README.md": null,
    },
  );
  const comments = [
    { line: 30 },
    { line: 5 },
    { start_line: 30, line: 90 },
    { line: 28, quote: "changed 30" },
    { line: 31, side: "LEFT" },
    { line: 30, side: "LEFT", suggestion: "x" },
    { start_line: 31, line: 30 },
    { start_line: 30 },
    { suggestion: "x" },
    { path: "A.txt" },
    { path: "old.md" },
    { path: "README.md", line: 1 },
  ].map((comment) => ({ path: "a.txt", body, ...comment }));

  expect(
    (await writer.refusal("create_pull_request_review", { pull_request, comments })).split("\n"),
  ).toEqual([
    "Nothing was posted.",
    "Comment 2: Line 5 of a.txt is not in the diff. Comment on lines 27-33, 87-93, or leave out `line` to comment on the file.",
    "Comment 3: Lines 30-90 of a.txt span two hunks. Stay within one of 27-33, 87-93.",
    "Comment 4: Line 28 of a.txt does not hold the quote, which is on line 30.",
    "Comment 5: Line 31 of a.txt is not a deleted line. Comment on deleted lines 30, 90, or use side RIGHT for the line printed as 31, or leave out `line` to comment on the file.",
    "Comment 6: A suggestion cannot replace deleted lines (side LEFT).",
    "Comment 7: `start_line` (31) must not come after `line` (30).",
    "Comment 8: `start_line` needs `line`, the last line of the range.",
    "Comment 9: A suggestion needs the `line` that it replaces.",
    "Comment 10: A.txt is not among the changed files. Did you mean a.txt?",
    "Comment 11: old.md was renamed. Use new.md.",
    "Comment 12: Line 1 of README.md is not in the diff. Use side LEFT for the line printed as L1, or leave out `line` to comment on the file.",
  ]);
  expect(fake.writes()).toEqual([]);
});

test("nothing is posted once the head has moved", async () => {
  const { writer, fake, git, pull_request, head } = await setUp();
  const moved = git.commit("change-1", { "b.txt": "b" });

  expect(
    await writer.refusal("create_pull_request_review_comment", {
      pull_request,
      path,
      line: 6,
      body,
      head_sha: head,
    }),
  ).toContain(`The head of acme/shop#1 is now ${moved}, not ${head}. Nothing was written.`);
  expect(fake.writes()).toEqual([]);
});

test("comments on whole files follow the review, and a failure says how far it got", async () => {
  const { writer, fake, demo, pull_request } = await setUp();
  const args = {
    pull_request,
    comments: [
      { path, body: "Split this." },
      { path, line: 6, body },
    ],
  };
  fake.inject({ on: /^POST .*comments/, answer: { status: 422, json: { message: "Locked" } } });

  expect(await writer.refusal("create_pull_request_review", args)).toBe(
    "The comment on src/auth.ts was not saved. GitHub answered 422 for acme/shop/pulls/1/comments: Locked.\n" +
      "Done before that: the review https://github.com/acme/shop/pull/1#pullrequestreview-1002.",
  );
  expect(await writer.call("create_pull_request_review", args)).toContain(
    "src/auth.ts (whole file)",
  );
  expect(await writer.call("create_pull_request_review", args)).toMatch(/^Nothing new to post\./);
  expect(demo.pull.comments.map((comment) => comment.line)).toEqual([6, undefined]);
  expect(demo.pull.reviews).toHaveLength(1);
});

test("the same review is posted once, even when it is sent several times at once", async () => {
  const { writer, fake, demo, pull_request } = await setUp();
  const comment = { path, line: 6, body };
  const args = { pull_request, body: "One thing.", comments: [comment, comment] };

  const answers = await Promise.all(
    [1, 2, 3].map(() => writer.call("create_pull_request_review", args)),
  );
  expect(answers[2]).toBe(`Nothing new to post.
Already there, so not posted again: src/auth.ts:6 https://github.com/acme/shop/pull/1#discussion_r1001
Already there, so not posted again: the summary https://github.com/acme/shop/pull/1#pullrequestreview-1002`);
  expect(fake.writes()).toHaveLength(1);
  expect(demo.pull.comments).toHaveLength(1);
});

test("the same words from someone else are no repeat", async () => {
  const { writer, demo, pull_request } = await setUp();
  demo.comments.push({ id: 1, user: "maintainer", body: "Thanks" });

  await writer.call("create_pull_request_comment", { pull_request, body: "Thanks" });
  expect(
    await writer.call("create_pull_request_comment", { pull_request, body: "Thanks\r\n" }),
  ).toMatch(/^Already there/);
  expect(demo.comments.map(({ user }) => user)).toEqual(["maintainer", ME]);
});

test("the user's draft is explained and left alone", async () => {
  const { writer, fake, demo, pull_request, head } = await setUp();
  demo.pull.reviews.push({ id: 9, user: ME, state: "PENDING", body: "", commit_id: head });
  demo.pull.comments.push({ id: 8, user: "author", body: "?", path, line: 6, diff_hunk: "" });

  for (const [tool, args] of Object.entries({
    create_pull_request_review: { comments: [{ path, line: 6, body }] },
    create_pull_request_review_comment: { path, line: 6, body },
    create_pull_request_comment: { in_reply_to: 8, body },
  })) {
    expect(await writer.refusal(tool, { pull_request, ...args })).toContain(
      "Ask them to submit or discard it at https://github.com/acme/shop/pull/1#pullrequestreview-9.",
    );
  }
  expect(fake.writes()).toEqual([]);
});

test("merging and approving take the exact head, and happen once", async () => {
  const { writer, fake, git, pull_request, head } = await setUp({ GITHUB_ALLOW: "Merge, approve" });

  for (const tool of ["approve_pull_request", "merge_pull_request"]) {
    expect(await writer.refusal(tool, { pull_request, head_sha: head.slice(0, 7) })).toContain(
      "full SHA",
    );
    expect(await writer.refusal(tool, { pull_request, head_sha: "0".repeat(40) })).toContain(
      "Nothing was written.",
    );
    expect(await writer.call(tool, { pull_request, head_sha: head })).toMatch(
      /^(Approved|Merged) acme\/shop#1/,
    );
    expect(await writer.call(tool, { pull_request, head_sha: head })).toContain("was already");
  }
  expect(fake.writes().map((write) => write.body)).toEqual([
    { event: "APPROVE", commit_id: head },
    { sha: head, merge_method: "merge" },
  ]);
  expect(git.resolve("main^2")).toBe(head);
});

test("a push just before the merge stops it", async () => {
  const { writer, fake, git, demo, pull_request, head } = await setUp({ GITHUB_ALLOW: "merge" });
  fake.inject({ on: /^PUT/, meanwhile: () => git.commit("change-1", { "late.txt": "x" }) });

  expect(await writer.refusal("merge_pull_request", { pull_request, head_sha: head })).toContain(
    "The merge was not saved. GitHub answered 409",
  );
  expect(demo.state).toBe("open");
});
