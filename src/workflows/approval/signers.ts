import { userInfo } from "node:os";
import { dirname, resolve } from "node:path";
import { readAllowedSigners } from "../../records/signature.js";
import type { Settings } from "../config/settings.js";

/** What a flag or the environment names. With no `settings`, config is not asked. */
export function allowedSignersOf(
  options: { cwd?: string; allowedSigners?: string },
  settings?: Pick<Settings, "config" | "files">,
): string | undefined {
  const cwd = resolve(options.cwd ?? ".");
  const named = options.allowedSigners ?? (process.env.SECONDLOOK_ALLOWED_SIGNERS || undefined);
  const configured = settings?.config.allowedSigners;
  const configFile = settings?.files.find(({ role }) => role === "config");
  const path =
    named !== undefined
      ? resolve(cwd, named)
      : configured && resolve(configFile ? dirname(configFile.path) : cwd, configured);
  // A file that is missing must not come to light only after a person has done their part.
  if (path) readAllowedSigners(path);
  return path || undefined;
}

/** A container's user may have no name. */
export function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    return process.env.USER ?? "unknown";
  }
}
