import { main } from "../../src/index.ts";
import { toyReadonly, toyWritable } from "./toy-lane.ts";

await main([toyReadonly, toyWritable]);
