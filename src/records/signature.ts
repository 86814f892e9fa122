// SSH signatures, by OpenSSH's own ssh-keygen.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { decodeText } from "../core/decode-text.js";
import { messageOf, SecondlookError } from "../core/errors.js";
import { excerpt } from "../core/wording.js";

/** Keeps a signature that was made for something else, such as a commit, from counting. */
const NAMESPACE = "secondlook-approval";

function cannotStart(error: unknown): SecondlookError {
  const message = `Signed approvals need ssh-keygen, which could not be started (${messageOf(error)}).`;
  return new SecondlookError("missing-tool", message, "Install the OpenSSH client, 8.2 or later.");
}

/** ssh-keygen gets the terminal, to ask for a passphrase or a touch by itself. */
export async function sign(text: string, keyPath: string, signal?: AbortSignal): Promise<string> {
  const dir = mkdtempSync(join(tmpdir(), "secondlook-signature-"));
  const path = join(dir, "decision.json");
  try {
    writeFileSync(path, text);
    const args = ["-Y", "sign", "-n", NAMESPACE, "-f", keyPath, path];
    const child = spawn("ssh-keygen", args, { signal, stdio: ["inherit", "ignore", "pipe"] });
    let said = "";
    child.stderr.on("data", (chunk) => {
      said += chunk;
    });
    const [exitCode] = await once(child, "close").catch((error) => Promise.reject(cannotStart(error)));
    if (exitCode === 0) return readFileSync(`${path}.sig`, "utf8");
    const message = `ssh-keygen could not sign with ${keyPath}: ${excerpt(said, 200)}.`;
    throw new SecondlookError("tool-failed", message, "Check the key and its passphrase, and try again.");
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

export function readAllowedSigners(path: string): string {
  if (existsSync(path)) return decodeText(readFileSync(path));
  throw new SecondlookError(
    "not-found",
    `There is no file of allowed signers at ${path}.`,
    'Write one line for each person: their name, then their public key, as in "ada@example.com ssh-ed25519 AAAA…".',
  );
}

/** Which of `allowedSigners`, the text of such a file, signed exactly this text; `null` if none did. */
export function signerOf(text: string, signature: string, allowedSigners: string): string | null {
  const dir = mkdtempSync(join(tmpdir(), "secondlook-signature-"));
  const [signers, signed] = [join(dir, "signers"), join(dir, "signature")];
  const keygen = (...args: string[]) => {
    const run = spawnSync("ssh-keygen", ["-Y", ...args, "-f", signers, "-s", signed], {
      input: args[0] === "verify" ? text : "",
      encoding: "utf8",
    });
    if (run.status === null) throw cannotStart(run.error ?? run.signal);
    return run.status === 0 ? run.stdout : undefined;
  };
  try {
    writeFileSync(signers, allowedSigners);
    writeFileSync(signed, signature);
    const names = keygen("find-principals")?.split(/\r?\n/).filter(Boolean) ?? [];
    return names.find((name) => keygen("verify", "-n", NAMESPACE, "-I", name) !== undefined) ?? null;
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
