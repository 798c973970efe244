const TIMEOUT_MS = 30_000;

export type Api = ReturnType<typeof createApi>;

/** The one place that holds the credential and makes requests. */
export function createApi(writable: boolean, signal: AbortSignal) {
  const key = writable ? "TICKETS_WRITABLE_TOKEN" : "TICKETS_READONLY_TOKEN";
  const [base, token] = [setting("TICKETS_URL"), setting(key)];

  async function request<T>(method: string, path: string, body?: object): Promise<T> {
    if (method !== "GET" && !writable) throw new Error("This lane is read-only. Nothing was sent.");

    const advice =
      method === "GET" ? "Try again." : "It may have been saved, so read before repeating it.";
    const response = await fetch(base.replace(/\/$/, "") + path, {
      method,
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: body && JSON.stringify(body),
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
    }).catch(() => {
      // The error's own text may quote the URL or a header.
      throw new Error(`No answer came from TICKETS_URL. ${advice}`);
    });

    const { status } = response;
    if (response.ok) return (await response.json()) as T;
    if (status === 401 || status === 403) throw new Error(`Ask the user to check ${key}.`);
    if (status === 404) throw new Error("There is no such ticket. Find it with search_tickets.");
    if (status === 429) throw new Error("The API's rate limit was reached. Wait, then try again.");
    throw new Error(
      `The API answered ${status}. ${status < 500 ? "Check the arguments." : advice}`,
    );
  }

  return {
    get: <T>(path: string) => request<T>("GET", path),
    post: <T>(path: string, body: object) => request<T>("POST", path, body),
  };
}

/** Claude Code passes a variable's placeholder on as it stands when the variable is not set. */
function setting(name: string): string {
  const value = process.env[name]?.trim();
  if (value && !value.startsWith("${")) return value;
  throw new Error(`${name} is not set. Ask the user to export it and restart the server.`);
}
