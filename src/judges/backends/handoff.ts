import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { decodeText } from "../../core/decode-text.js";
import { messageOf } from "../../core/errors.js";
import { type FileContent, toJson } from "../../records/atomic.js";
import { type Judge, JudgeFailure } from "../judge.js";
import type { Packet } from "../packet.js";
import { captionOf, INSTRUCTIONS, promptOf } from "../prompt.js";
import { replyJsonSchema } from "../reply.js";

export const REPLY_FILE = "reply.json";

/** Describes the agents that the caller hands packets to. A session carries the packets itself, through files. */
export const HANDOFF: Judge = {
  spec: "handoff",
  tool: "handoff",
  model: null,
  endpoint: null,
  takes: { images: true, video: false, sound: false, probabilities: false },
  maxImages: 16,
  maxVideoBytes: 0,
  maxConcurrency: Number.POSITIVE_INFINITY,
  price: { inputUsdPerMTok: 0, outputUsdPerMTok: 0 },
  inputTokensFor: () => 0,
  ask: () =>
    Promise.reject(new JudgeFailure("awaited", "it awaits a reply", "Hand the packet to a fresh agent.")),
};

/** A packet as a folder that an agent can answer with no other help. */
export function packetFiles(packet: Packet): Map<string, FileContent> {
  const captions = packet.media.map((media) => `- ${captionOf(media)}`).join("\n");
  const pictures = captions && `## Pictures\n\nOpen and look at every one.\n\n${captions}\n\n`;
  const task = `# Task

${INSTRUCTIONS}

Use only the files in this folder. Do not list, open or search anything outside it: that would spoil the result.

${pictures}## What to answer

${promptOf(packet)}

## Where to answer

Write the JSON object to \`${REPLY_FILE}\` in this folder. It must fit \`reply.schema.json\`, so leave out any field that the schema lacks.
`;
  const images = packet.media.flatMap((media) =>
    media.type === "image" ? [[media.name, media.bytes] as const] : [],
  );
  return new Map<string, FileContent>([
    ...images,
    ["TASK.md", task],
    ["reply.schema.json", toJson(replyJsonSchema(packet))],
  ]);
}

/** What an agent wrote into a packet's folder, if it has. */
export async function handedBack(packetDir: string): Promise<string | undefined> {
  const path = join(packetDir, REPLY_FILE);
  if (!existsSync(path)) return undefined;
  return readFile(path).then(decodeText, (error: unknown) => {
    throw new JudgeFailure(
      "malformed",
      `its ${REPLY_FILE} cannot be read (${messageOf(error)})`,
      "Write it again as a plain file.",
    );
  });
}
