#!/usr/bin/env node
import { main } from "@mcp-lanes/shared";
import { lanes } from "./lanes.ts";

await main(lanes);
