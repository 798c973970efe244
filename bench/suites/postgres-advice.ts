import { shopSchema } from "../../plugins/postgres/test/support/shop.ts";
import type { Section } from "../measure.ts";
import { advice } from "../postgres/advice.ts";
import { withDatabase } from "../postgres/database.ts";

export async function run(): Promise<Section[]> {
  return [await withDatabase(shopSchema(1_000_000), advice)];
}
