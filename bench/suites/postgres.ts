import { shopSchema } from "../../plugins/postgres/test/support/shop.ts";
import type { Section } from "../measure.ts";
import { withDatabase } from "../postgres/database.ts";
import { growth } from "../postgres/growth.ts";
import { reads } from "../postgres/reads.ts";

export function run(): Promise<Section[]> {
  return withDatabase(shopSchema(1_000_000), async (bench) => [
    await reads(bench),
    await growth(bench),
  ]);
}
