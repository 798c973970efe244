// The GraphQL documents that a lane can send: only what the REST API cannot do.

export const QUERIES = {
  threads: `query Threads($owner: String!, $repo: String!, $number: Int!, $after: String) {
    repository(owner: $owner, name: $repo) {
      pullRequest(number: $number) {
        reviewThreads(first: 100, after: $after) {
          pageInfo { hasNextPage endCursor }
          nodes {
            id isResolved isOutdated path line
            comments(first: 1) { nodes { fullDatabaseId } }
          }
        }
      }
    }
  }`,
  blame: `query Blame($owner: String!, $repo: String!, $ref: String!, $path: String!) {
    repository(owner: $owner, name: $repo) {
      object(expression: $ref) {
        ... on Commit {
          blame(path: $path) {
            ranges {
              startingLine
              endingLine
              commit { oid authoredDate messageHeadline author { name user { login } } }
            }
          }
        }
      }
    }
  }`,
};

export const MUTATIONS = {
  resolve: `mutation Resolve($id: ID!) {
    resolveReviewThread(input: { threadId: $id }) { clientMutationId }
  }`,
  unresolve: `mutation Unresolve($id: ID!) {
    unresolveReviewThread(input: { threadId: $id }) { clientMutationId }
  }`,
  markReady: `mutation MarkReady($id: ID!) {
    markPullRequestReadyForReview(input: { pullRequestId: $id }) { clientMutationId }
  }`,
  markDraft: `mutation MarkDraft($id: ID!) {
    convertPullRequestToDraft(input: { pullRequestId: $id }) { clientMutationId }
  }`,
};

export interface ThreadState {
  id: string;
  isResolved: boolean;
  isOutdated: boolean;
  path: string;
  line: number | null;
  comments: { nodes: { fullDatabaseId: string | null }[] };
}

interface BlameRange {
  startingLine: number;
  endingLine: number;
  commit: {
    oid: string;
    authoredDate: string;
    messageHeadline: string;
    author: { name: string | null; user: { login: string } | null } | null;
  };
}

export interface QueryResults {
  threads: {
    repository: {
      pullRequest: {
        reviewThreads: {
          pageInfo: { hasNextPage: boolean; endCursor: string | null };
          nodes: ThreadState[];
        };
      };
    };
  };
  blame: { repository: { object: { blame?: { ranges: BlameRange[] } } | null } };
}
