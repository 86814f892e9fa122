// SSH signatures, by OpenSSH's own ssh-keygen.
import { spawn, spawnSync } from "node:child_process";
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

/** ssh-keygen asks for a passphrase or a touch by itself, at the terminal. */
export function sign(text: string, keyPath: string, signal?: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = spawn("ssh-keygen", ["-Y", "sign", "-n", NAMESPACE, "-f", keyPath], { signal });
    const said = { out: "", err: "" };
    child.stdout.on("data", (chunk) => (said.out += chunk));
    child.stderr.on("data", (chunk) => (said.err += chunk));
    child.once("error", (error) => reject(cannotStart(error)));
    child.once("close", (code) => {
      if (code === 0 && said.out.includes("BEGIN SSH SIGNATURE")) return resolve(said.out);
      const message = `ssh-keygen could not sign with ${keyPath}: ${excerpt(said.err, 200)}`;
      reject(new SecondlookError("tool-failed", message, "Check the key and its passphrase, and try again."));
    });
    child.stdin.on("error", () => undefined).end(text);
  });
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
