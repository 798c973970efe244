import type { Settings } from "@mcp-lanes/shared";

export const MASK = "[masked]";

const SECRET = [
  "pass(word|wd|phrase|code)s?|pwd|pw|pass_?(hash|digest)|secrets?|credentials?|salt|t?otp|jwt",
  "token|(access|refresh|api|auth|session)_?tokens?|(recovery|backup|otp)_codes?",
  "(api|secret|private|access|encryption|signing|session|auth|master)_?keys?|key_(hash|digest)",
  "(password|pw)(hash|salt)|(user|admin|db|smtp|ftp)_?pass|secret_key_base",
].join("|");
const FORM = [
  "hash(ed)?|digest|enc(rypted)?|ciphertext|plain(text)?|value|sha\\d*|md5|b?crypt",
  "pem|json|base64|hex|new|old|current|\\d+",
].join("|");

/** The secret must end the name, so `reset_token` is one and `token_count` is not. */
const SECRET_NAME = new RegExp(`^(?!(is|has)_)(.*_)?(${SECRET})(_(${FORM}))*$|^(hash|pass)$`);

/** Postgres's own columns that hold credentials. */
const SYSTEM_SECRETS = /^(rolpassword|umoptions|subconninfo)$/;

/** Columns that take their meaning from their table: `api_keys.key`, `secrets.value`. */
export const NAMED_BY_TABLE = /^(key|value|option_value)$/i;

/**
 * bool, float4, float8, date, timestamp, timestamptz, interval and numeric: neither
 * `must_change_password` nor `cost_per_token` holds a secret.
 */
const INNOCENT_TYPES = new Set([16, 700, 701, 1082, 1114, 1184, 1186, 1700]);

export interface ColumnPlace {
  schema?: string;
  /** The table's name and, for a partition, its parent's. Unknown for a function's result. */
  tables?: readonly string[];
  type?: number;
}

/** Which columns count as secret: the built-in names, adjusted by PG_MASK_COLUMNS. */
export class MaskPolicy {
  readonly enabled: boolean;
  private readonly builtIn: boolean;
  private readonly added: RegExp[][];
  private readonly exempt: RegExp[][];

  constructor(settings: Pick<Settings, "names">) {
    const all = settings.names("PG_MASK_COLUMNS").map((entry) => entry.replace(/["']/g, ""));
    const entries = all.filter((entry) => entry !== "none" && entry !== "off");

    this.builtIn = entries.length === all.length;
    this.added = entries.filter((entry) => !entry.startsWith("-")).map(compile);
    this.exempt = entries
      .filter((entry) => entry.startsWith("-"))
      .map((entry) => compile(entry.slice(1)));
    this.enabled = this.builtIn || this.added.length > 0;
  }

  isSecret(column: string, place: ColumnPlace = {}): boolean {
    if (this.exempt.some((pattern) => matches(pattern, column, place, false))) return false;
    if (this.added.some((pattern) => matches(pattern, column, place, true))) return true;
    if (!this.builtIn || INNOCENT_TYPES.has(place.type ?? 0)) return false;

    const words = snakeCase(column);
    if (NAMED_BY_TABLE.test(words)) return place.tables?.some(holdsSecrets) ?? false;
    return SECRET_NAME.test(words) || SYSTEM_SECRETS.test(words);
  }

  /** Whether any word of some SQL is the name of a secret. */
  isMentionedIn(sql: string): boolean {
    return [...new Set(sql.match(/\w{1,63}/g))].some((word) => this.isSecret(word));
  }

  /** Other sessions' SQL, or a connection string, without its values if it mentions a secret. */
  maskLiterals(sql: string): string {
    if (!this.isMentionedIn(sql)) return sql;
    return sql
      .replace(
        /\b[eE]'(?:\\.|[^'\\]|'')*'?|'(?:[^']|'')*'?|(\$[a-zA-Z_]*\$).*?(?:\1|$)/gs,
        `'${MASK}'`,
      )
      .replace(/(?<=\bpassword=)[^\s']+/g, MASK);
  }
}

function snakeCase(name: string): string {
  return name
    .replace(/([a-z0-9])([A-Z])/g, "$1_$2")
    .replace(/[\s-]/g, "_")
    .toLowerCase();
}

function holdsSecrets(table: string): boolean {
  return table === "user_mapping_options" || SECRET_NAME.test(snakeCase(table).replace(/s$/, ""));
}

/** `schema.table.column` as one pattern for each part, the column's first. */
function compile(entry: string): RegExp[] {
  const literal = (part: string): string => part.replace(/[\\^$+?()[\]{}|]/g, "\\$&");
  return entry
    .split(".")
    .reverse()
    .map((part) => new RegExp(`^${literal(part).replace(/\*+/g, ".*")}$`, "i"));
}

function matches(
  pattern: RegExp[],
  column: string,
  place: ColumnPlace,
  ifUnknown: boolean,
): boolean {
  const [name, table, schema] = pattern;
  return (
    (name?.test(column) ?? false) &&
    (!table || (place.tables?.some((each) => table.test(each)) ?? ifUnknown)) &&
    (!schema || (place.schema === undefined ? ifUnknown : schema.test(place.schema)))
  );
}
