// Records each server's contract in test/schemas/. It refuses to record a breaking change.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { contractOf, LANES, snapshotPath } from "./catalogue.ts";
import { breakingChanges } from "./compatibility.ts";

for (const lane of LANES) {
  const [path, current] = [snapshotPath(lane), contractOf(lane)];
  const broken = existsSync(path)
    ? breakingChanges(JSON.parse(readFileSync(path, "utf8")), current)
    : [];
  if (broken.length > 0)
    throw new Error(`This would break users of ${lane.name}: ${broken.join("; ")}`);
  writeFileSync(path, `${JSON.stringify(current, null, 2)}\n`);
}
