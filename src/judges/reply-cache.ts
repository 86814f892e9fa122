import { readFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { cacheDir } from "../models/cache-dir.js";
import { replaceFile } from "../records/atomic.js";

const storedSchema = z.object({
  key: z.string(),
  text: z.string(),
  model: z.string().nullable(),
  at: z.string().optional(),
});
export type StoredReply = z.infer<typeof storedSchema>;

function pathOf(key: string): string {
  return join(cacheDir(), "replies", key.slice(0, 2), `${key}.json`);
}

/** A damaged entry is a miss, and so is one from before `notBefore`. */
export async function cachedReply(key: string, notBefore = ""): Promise<StoredReply | undefined> {
  const stored = await readFile(pathOf(key), "utf8")
    .then((text) => storedSchema.parse(JSON.parse(text)))
    .catch(() => undefined);
  return stored?.key === key && (stored.at ?? "") >= notBefore ? stored : undefined;
}

/** Replies are kept, never verdicts. A cache that cannot be written costs a call later, and nothing now. */
export async function cacheReply(reply: StoredReply): Promise<void> {
  await replaceFile(pathOf(reply.key), JSON.stringify(reply)).catch(() => undefined);
}
