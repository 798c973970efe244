import * as z from "zod";
import type { Api } from "./api.js";

interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  /** Decides the tool's lane, its annotations, and whether the client must ask the user. */
  effect: "read" | "write" | "destructive";
  description: string;
  input: Input;
  run(args: z.output<Input>, api: Api): Promise<string>;
}

interface Ticket {
  number: number;
  status: string;
  title: string;
}

const defineTool = <Input extends z.ZodObject>(tool: Tool<Input>): Tool => tool;

export const tools = [
  defineTool({
    name: "search_tickets",
    effect: "read",
    description: "Tickets whose title or text has these words: number, status and title.",
    input: z.strictObject({ query: z.string().describe("Words to look for") }),
    async run({ query }, api) {
      const tickets = await api.get<Ticket[]>(`/tickets?${new URLSearchParams({ q: query })}`);
      const lines = tickets.map(({ number, status, title }) => `#${number}\t${status}\t${title}`);
      return lines.join("\n") || "No ticket matches. Try fewer words.";
    },
  }),
  defineTool({
    name: "add_ticket_comment",
    effect: "write",
    description: "Adds a comment to a ticket. The customer can see it.",
    input: z.strictObject({
      ticket: z.int().min(1).describe("The ticket's number"),
      body: z.string().min(1).describe("The comment"),
    }),
    async run({ ticket, body }, api) {
      const { id } = await api.post<{ id: number }>(`/tickets/${ticket}/comments`, { body });
      return `Added comment ${id} to #${ticket}.`;
    },
  }),
];
